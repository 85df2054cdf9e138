/** A full Chromium renders these for every window, which is two fifths of the cost of a new page. */
const ADDRESS_BAR_POPUPS = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];

/**
 * Chromium reads only the last `--disable-features`, so this repeats the locked Playwright's list.
 * The package does not do this for users, whose Playwright may turn off more.
 */
const OFF_UNDER_PLAYWRIGHT = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "DialMediaRouteProvider",
  "GlobalMediaControls",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin",
  "ThirdPartyStoragePartitioning",
  "Translate",
  "msEdgeUpdateLaunchServicesPreferredVersion",
  "msForceBrowserSignIn",
];

export const QUICK_PAGES = `--disable-features=${[...ADDRESS_BAR_POPUPS, ...OFF_UNDER_PLAYWRIGHT].join(",")}`;
