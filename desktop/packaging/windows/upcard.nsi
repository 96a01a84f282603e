; The per-user installer; installer.py supplies the names that are not defined here.
; It never touches %APPDATA%\upcard, where the user's settings and work are.

!ifdef NSIS_WIN32_MAKENSIS
  Unicode true ; NSIS for Windows comes with 32-bit installers only
!else
  Target amd64-unicode ; so that Wine needs no 32-bit half
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID ${COMPRESSION}

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include WinVer.nsh
!include x64.nsh
!include user_path.nsh

!define APP "$INSTDIR\upcard-desktop.exe"
!define UNINSTALLER "$INSTDIR\uninstall-upcard.exe"
!define MENU_LINK "$SMPROGRAMS\Upcard.lnk"
!define DESKTOP_LINK "$DESKTOP\Upcard.lnk"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Upcard"
!define EXTENSION "Software\Classes\.upcard"
!define FILE_TYPE "Upcard.Document"

Name "Upcard"
BrandingText "Upcard ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Upcard"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${NUMERIC_VERSION}"
VIAddVersionKey ProductName "Upcard"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "Upcard Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${AUTHORS}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${BANNER}"
!define MUI_WELCOMEPAGE_TEXT "Upcard gives exact card odds: the value of every blackjack \
  decision, for any shoe and rules.$\n$\nIt is installed for you alone, and needs no \
  administrator. If you have an earlier version, it is replaced, and your settings and saved \
  work are kept."
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_COMPONENTSPAGE_TEXT_TOP "Choose any extras, then click Install."
!define MUI_COMPONENTSPAGE_TEXT_COMPLIST "To install:"
!define MUI_FINISHPAGE_TEXT "Upcard is installed. You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_RUN_TEXT "Start Upcard now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Upcard will be removed. Your settings and saved work are kept."

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing.
!macro RequireClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Upcard is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY`
      Abort "Upcard is running, so nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; By name, so that a file which the user has put in this folder stays.
!macro RemoveProgram
  !insertmacro RequireClosed "${APP}"
  !insertmacro RequireClosed "$INSTDIR\upcard.exe"
  ${If} ${FileExists} "${UNINSTALLER}"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
  ${EndIf}
  Delete "${APP}"
  Delete "$INSTDIR\upcard.exe"
  Delete "${MENU_LINK}"
  Delete "${DESKTOP_LINK}"
  !insertmacro RemoveFromUserPath
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section "Upcard"
  SectionIn RO
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  WriteUninstaller "${UNINSTALLER}"
  File /r "${BUNDLE}\*"

  SetOutPath "$DOCUMENTS" ; where shortcuts start, and so where file dialogs do
  CreateShortcut "${MENU_LINK}" "${APP}" "" "${APP}" 0 SW_SHOWNORMAL "" "Exact card odds"

  WriteRegStr HKCU "${EXTENSION}" "" "${FILE_TYPE}"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "Upcard document"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" '"${APP}",0'
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"${APP}" "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${LISTING}" DisplayName "Upcard"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${APP}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"${UNINSTALLER}"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section /o "Icon on the desktop" DesktopIcon
  CreateShortcut "${DESKTOP_LINK}" "${APP}" "" "${APP}" 0 SW_SHOWNORMAL "" "Exact card odds"
SectionEnd

Section "The upcard command, in any terminal" OnPath
  !insertmacro AddToUserPath
SectionEnd

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "Upcard needs a 64-bit Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
  ClearErrors
  ${GetOptions} $CMDLINE "/DESKTOPICON" $0
  ${IfNot} ${Errors}
  ${OrIf} ${FileExists} "${DESKTOP_LINK}"
    !insertmacro SelectSection ${DesktopIcon}
  ${EndIf}
  ; An upgrade keeps the earlier choice here too.
  !insertmacro ReadUserPath ""
  ${If} ${FileExists} "${APP}"
  ${AndIf} $0 == $1
    !insertmacro UnselectSection ${OnPath}
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${UNINSTALLER}"
  RMDir "$INSTDIR"

  ReadRegStr $0 HKCU "${EXTENSION}" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegKey HKCU "${EXTENSION}"
  ${EndIf}
  DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro AnnounceFileTypes
SectionEnd
