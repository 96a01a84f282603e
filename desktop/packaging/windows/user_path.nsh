; Puts the program's folder on the user's PATH, and takes it off again.
; NSIS cannot hold a long string, so a PATH that is near that limit is left alone.

!include LogicLib.nsh
!include WinMessages.nsh
!include WordFunc.nsh

!define CURRENT_USER_KEY -0x7FFFFFFF ; HKEY_CURRENT_USER, signed so that it extends to 64 bits

; Sets $0 to the PATH, and $1 to the same without this folder. Sets the error flag if too long.
!macro ReadUserPath
  System::Call "advapi32::RegGetValueW(p ${CURRENT_USER_KEY}, w 'Environment', w 'Path', \
    i 0x1000FFFF, p 0, p 0, *i 0 .r2)" ; only the size in bytes, of any type, unexpanded
  ReadRegStr $0 HKCU Environment Path
  ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $1
  StrCpy $1 $1 -1 1
  StrLen $3 ";$INSTDIR;;"
  IntOp $2 $2 / 2
  IntOp $2 $2 + $3
  ClearErrors
  ${If} $2 >= ${NSIS_MAX_STRLEN}
    SetErrors
  ${EndIf}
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
  !insertmacro ReadUserPath
  ${If} ${Errors}
    MessageBox MB_ICONINFORMATION "Your PATH is too long for Setup to change safely. To use the \
      upcard command in a terminal, add this folder to it yourself:$\n$\n$INSTDIR" /SD IDOK
  ${ElseIf} $0 == $1
    ${IfThen} $1 != "" ${|} StrCpy $1 ";$1" ${|}
    !insertmacro WriteUserPath "$INSTDIR$1"
  ${EndIf}
!macroend

!macro RemoveFromUserPath
  !insertmacro ReadUserPath
  ${IfNot} ${Errors}
  ${AndIf} $0 != $1
    !insertmacro WriteUserPath $1
  ${EndIf}
!macroend
