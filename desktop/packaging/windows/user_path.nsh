; Puts the program's folder on the user's PATH, and takes it off again.
; NSIS cannot hold a long string, so a PATH that is near that limit is left alone.

!include LogicLib.nsh
!include WinMessages.nsh
!include WordFunc.nsh

; Sets $0 to the PATH, and $1 to the same without this folder.
; Sets the error flag if the PATH and ADDITION together are too long.
!macro ReadUserPath ADDITION
  ClearErrors
  ReadRegStr $0 HKCU Environment Path
  StrLen $2 ";${ADDITION}$0;"
  ${If} ${Errors}
    ; It is missing or too long, and only the list of names tells which.
    StrCpy $3 0
    ${Do}
      EnumRegValue $1 HKCU Environment $3
      ${IfThen} $1 == "Path" ${|} StrCpy $2 ${NSIS_MAX_STRLEN} ${|}
      IntOp $3 $3 + 1
    ${LoopUntil} ${Errors}
  ${EndIf}
  ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $1
  StrCpy $1 $1 -1 1
  ClearErrors
  IntOp $2 $2 + 1 ; its terminator
  ${IfThen} $2 >= ${NSIS_MAX_STRLEN} ${|} SetErrors ${|}
!macroend

!macro WriteUserPath VALUE
  ${If} "${VALUE}" == ""
    DeleteRegValue HKCU Environment Path
  ${Else}
    WriteRegExpandStr HKCU Environment Path "${VALUE}"
  ${EndIf}
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=500
!macroend

!macro AddToUserPath
  !insertmacro ReadUserPath "$INSTDIR;"
  ${If} ${Errors}
    MessageBox MB_ICONINFORMATION "Your PATH is too long for Setup to change safely. To use the \
      upcard command in a terminal, add this folder to it yourself:$\n$\n$INSTDIR" /SD IDOK
  ${ElseIf} $0 == $1
    ${IfThen} $1 != "" ${|} StrCpy $1 ";$1" ${|}
    !insertmacro WriteUserPath "$INSTDIR$1"
  ${EndIf}
!macroend

!macro RemoveFromUserPath
  !insertmacro ReadUserPath ""
  ${IfNot} ${Errors}
  ${AndIf} $0 != $1
    !insertmacro WriteUserPath $1
  ${EndIf}
!macroend
