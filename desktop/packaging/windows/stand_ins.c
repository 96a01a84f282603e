/* What Qt needs of Windows 10 and Wine 8 lacks. One library, put in the build's Wine prefix
   under three names, and never shipped. */
#include <windows.h>

/* icuuc.dll and mscms.dll: no legacy text encodings, and no colour profiles. */
#define FINDS_NOTHING(name) __declspec(dllexport) void *name(void) { return NULL; }

FINDS_NOTHING(UCNV_FROM_U_CALLBACK_SUBSTITUTE)
FINDS_NOTHING(UCNV_TO_U_CALLBACK_SUBSTITUTE)
FINDS_NOTHING(ucnv_cbFromUWriteUChars)
FINDS_NOTHING(ucnv_cbToUWriteUChars)
FINDS_NOTHING(ucnv_close)
FINDS_NOTHING(ucnv_countAvailable)
FINDS_NOTHING(ucnv_fromUCountPending)
FINDS_NOTHING(ucnv_fromUnicode)
FINDS_NOTHING(ucnv_getAvailableName)
FINDS_NOTHING(ucnv_getFromUCallBack)
FINDS_NOTHING(ucnv_getMaxCharSize)
FINDS_NOTHING(ucnv_getName)
FINDS_NOTHING(ucnv_getStandardName)
FINDS_NOTHING(ucnv_getToUCallBack)
FINDS_NOTHING(ucnv_open)
FINDS_NOTHING(ucnv_reset)
FINDS_NOTHING(ucnv_setFromUCallBack)
FINDS_NOTHING(ucnv_setToUCallBack)
FINDS_NOTHING(ucnv_toUCountPending)
FINDS_NOTHING(ucnv_toUnicode)

FINDS_NOTHING(CloseColorProfile)
FINDS_NOTHING(GetColorProfileFromHandle)
FINDS_NOTHING(OpenColorProfileW)
FINDS_NOTHING(WcsCreateIccProfile)

/* Windows.UI.ViewManagement.UISettings: always the light theme. Each COM object here is only a
   pointer to its methods, of which the first six are IInspectable's. */
typedef void *const *Object;
static Object factory, settings;

/* The first field of each interface's GUID. */
enum {
    UNKNOWN = 0,
    INSPECTABLE = 0xAF86E2E0,
    AGILE = 0x94EA2B94,
    ACTIVATION_FACTORY = 0x35,
    UI_SETTINGS = 0x85361600,
    UI_SETTINGS_3 = 0x03021BE4,
};

static BOOL implements(Object *self, const GUID *wanted) {
    switch (wanted->Data1) {
    case UNKNOWN: case INSPECTABLE: case AGILE: return TRUE;
    case ACTIVATION_FACTORY: return self == &factory;
    case UI_SETTINGS: case UI_SETTINGS_3: return self == &settings;
    default: return FALSE;
    }
}

static HRESULT query_interface(Object *self, const GUID *wanted, Object **found) {
    *found = implements(self, wanted) ? self : NULL;
    return *found ? S_OK : E_NOINTERFACE;
}

static ULONG never_freed(void) { return 1; }

static HRESULT unsupported(void) { return E_NOTIMPL; }

static HRESULT activate_instance(Object *self, Object **instance) {
    *instance = &settings;
    return S_OK;
}

typedef struct { BYTE alpha, red, green, blue; } Color;

static HRESULT get_color_value(Object *self, unsigned role, Color *color) {
    static const Color background = {255, 255, 255, 255}, text = {255}, accent = {255, 0, 103, 192};
    *color = role == 0 ? background : role == 1 ? text : accent;
    return S_OK;
}

#define INSPECTABLE_METHODS \
    query_interface, never_freed, never_freed, unsupported, unsupported, unsupported

static Object factory = (void *const[]){INSPECTABLE_METHODS, activate_instance};
static Object settings = (void *const[]){INSPECTABLE_METHODS, get_color_value, unsupported, unsupported};

__declspec(dllexport) HRESULT DllGetActivationFactory(void *class_name, Object **found) {
    *found = &factory;
    return S_OK;
}
