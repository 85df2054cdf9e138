/** Every limit and default bound, in one place. */
export const LIMITS = {
  requestBytes: 1024 * 1024,
  requestDepth: 64,
  /** Characters of JSON past which a result is cut short, and the depth past which it is. */
  resultLength: 4 * 1024 * 1024,
  resultDepth: 32,
  requestTimeoutMs: 60_000,
  /** Checking stops at this many, so that a huge wrong request is refused quickly. */
  problems: 50,
  errorLength: 8000,
  detailsLength: 256 * 1024,
  warnings: 20,
  /** Different errors of the game's that one answer lists. */
  gameErrors: 5,
  /** Also of the texts in a progress report. */
  warningLength: 1000,
  /** As MCP allows for a tool. */
  commandName: 64,
  queuedCommands: 10_000,
  activeJobs: 100,
  keptJobs: 100,
  activeWaits: 8,
  keptWaits: 32,
  historySamples: 200,
  conditionDepth: 16,
  conditionParts: 256,
  reportedMembers: 64,
  /** Characters of JSON in a reported member. */
  reportedLength: 16 * 1024,
  /** Small enough that a result with two values and an error stays under 2 KB. */
  waitValueLength: 250,
  waitTimeoutS: { min: 0, default: 30, max: 600 },
  pollIntervalMs: { min: 16, max: 5000 },
  input: {
    /** The highest frame in a timeline, and the longest hold: over four hours at 60 frames a second. */
    frames: 1_000_000,
    /** Of JSON with its quotes escaped, so that the record can be sent back as text in one request. */
    recordBytes: 1_000_000,
    fingers: 10,
    gamepads: 4,
    /** The longest side of a `resize`, in CSS pixels. */
    viewportSide: 16_384,
    /** For how many frames a target must stand still. An ease that overshoots does so for one. */
    stillFrames: 2,
    /** How long an action waits for its target. */
    timeoutS: { default: 10, max: 600 },
  },
  recording: {
    /** Of entries in one page load. An hour of mouse play takes about 5 MB. */
    bytes: 50_000_000,
    fileBytes: 200_000_000,
    /** Of one IndexedDB database. A larger one is most likely a cache, and is left out. */
    databaseBytes: 2_000_000,
    /** Different errors of the game's in one page load. */
    errors: 100,
    markLength: 100,
    pixelRatio: 10,
    /** A replay whose game is silent for this long fails. */
    hangMs: 10_000,
  },
  scene: {
    listed: 10_000,
    listedDepth: 100,
    described: 1000,
    /** Below this an object has no path, which would be longer than the rest of any result. */
    pathDepth: 200,
    textLength: 120,
    /** Of a 2D canvas's draws that still show, this many are remembered. */
    drawCalls: 50_000,
  },
  members: { pathSegments: 64, listed: 500, listedKeys: 200, valueLength: 300 },
  undoSteps: 1000,
  batch: {
    operations: 200,
    /** Game time stands still in a batch, so an operation that awaits a game timer would never end. */
    operationMs: 10_000,
  },
  timeScale: { min: 0, max: 100 },
  fixedDeltaTimeS: { min: 0.0001, max: 10 },
  sounds: 10_000,
  consoleEntries: 2000,
  consoleTextLength: 2000,
  /** Objects are read as they are logged, so this bounds what a line can cost. */
  consoleObjectLength: 500,
  captureSide: 8192,
  captureMasks: 64,
  sceneViewBoxes: 150,
  filmstripFrames: 120,
  heldPixelBytes: 512 * 1024 * 1024,
  /** The longest that the game is held still for the browser's screenshot. */
  screenshotHoldMs: 5000,
  /** The longest that html2canvas may take, with the loads of its clone. */
  html2canvasMs: 30_000,
  /** A main thread that is silent for this long counts as stalled. */
  stallMs: 1000,
  /** At a test's end, a game that is silent for this long hangs. */
  testEndMs: 5000,
  /** The longest that a failed test is replayed for its pictures. */
  failureReplayMs: 30_000,
  /** A failed test's last steps, which show the game in its trace. */
  picturedSteps: 30,
  /** Annotations of this kind on one test. */
  reportedWarnings: 20,
  /** Of saved captures in base64, kept for `toMatchFrame` in case their files are written over. */
  keptImageBytes: 64 * 1024 * 1024,
  /** How long `goto` and `ready` wait by default. */
  readyTimeoutMs: 30_000,
  stepped: {
    loadTimeoutMs: { default: 10_000, max: 600_000 },
    /** How many times `loadTimeout` an unbroken chain of loads may go on, by what is new in it. */
    chainTimeouts: { repeat: 2, newQuery: 6, newPath: 60 },
    /** The game time after which a game that is still not ready slows to about real time. */
    hurryMs: 120_000,
    /**
     * An `import()` that nothing awaits lands on the next multiple of `early` up to frame `late`, then
     * of `late`, or as the command ends. Each such frame costs as much as 40 light ones.
     */
    unawaitedImportFrames: { early: 120, late: 600 },
    /** How long game time keeps to real time for a socket's greeting, or for one more answer. */
    socketGraceMs: 500,
    /** A worker that watches the clock for this long without a break is told the real time taken. */
    workerThinksMs: 1000,
    /** The most sockets that warnings name. */
    namedSockets: 5,
  },
  leaks: {
    rounds: { default: 9, min: 2, max: 1000 },
    /** Characters of JSON in a heap snapshot: about three million objects. */
    snapshotLength: 400_000_000,
    /** Lines in a failure's message. */
    listed: 20,
  },
  check: {
    frames: { default: 600, min: 1, max: 100_000 },
    runs: { default: 3, min: 2, max: 100 },
  },
  hashFrames: {
    frames: 10_000,
    /** What a call may take for each of its frames, which may need a screenshot. */
    frameMs: 1000,
  },
  explore: {
    seconds: { default: 60, max: 24 * 3600 },
    findings: { default: 10, max: 100 },
    /** Findings of failed files. Further files are only named, to leave room for other failures. */
    assetFindings: 3,
    conditions: 64,
    /** Different faults that a page keeps between two reads. */
    faults: 20,
    screens: 40,
    /** A frame that takes this long is a hang. */
    hangMs: 4000,
    /** How long past `seconds` a finding that came late may take to be shrunk and played again. */
    overtimeMs: { least: 15_000, most: 60_000 },
  },
  host: {
    ports: { first: 7800, last: 7849 },
    /** How long calls wait for a page that went away, in case it is reloading. */
    reloadMs: 5000,
    /** One message on a page's link. It holds a capture of the largest size, in base64. */
    linkMessageBytes: 500 * 1024 * 1024,
    /** How long a stopping host lets its last answers travel. */
    closeMs: 1000,
    /** How long a client waits for a host to say that it is there. */
    greetingMs: 5000,
  },
  mcp: {
    /** Model providers shrink larger images themselves, which would falsify `scale`. */
    imageSide: 1024,
    /** By default. Shrinking may take as long again, and many clients give up after a minute. */
    exploreSeconds: 25,
    images: 8,
    /** Of base64. The SDK's client drops the connection on a message over 10 MiB. */
    imagesLength: 9 * 1024 * 1024,
    textLength: 50_000,
  },
  editor: {
    /** Children listed when an object is opened, and added by each "Show more". */
    childrenPerPage: 100,
    childrenListed: 2000,
    /** Objects that can be open at once in the hierarchy, and in the inspector. */
    openObjects: 200,
    /** A search matches any part of any name of this many objects, from the stage down. */
    searchedObjects: 2000,
    /** Marks on the timeline for what a recording does not hold. */
    soundsAndWaits: 5000,
    captures: 50,
    consoleRows: 500,
    /** Characters shown of one command's result. */
    resultLength: 20_000,
    historyLines: 100,
  },
} as const;
