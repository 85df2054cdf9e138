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
  waitTimeoutS: { min: 0, max: 600 },
  pollIntervalMs: { min: 16, max: 5000 },
  input: {
    /** The highest frame in a timeline, and the longest hold: over four hours at 60 frames a second. */
    frames: 1_000_000,
    /** Of JSON. It leaves room for the record to be sent back in one request. */
    recordBytes: 900_000,
    fingers: 10,
    /** How long an action waits for its target. */
    timeoutS: { default: 10, max: 600 },
  },
  scene: {
    listed: 10_000,
    listedDepth: 100,
    described: 1000,
    /** Below this an object has no path, which would be longer than the rest of any result. */
    pathDepth: 200,
    textLength: 120,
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
  consoleEntries: 2000,
  consoleTextLength: 2000,
  /** Objects are read as they are logged, so this bounds what a line can cost. */
  consoleObjectLength: 500,
  captureSide: 8192,
  captureMasks: 64,
  filmstripFrames: 120,
  heldPixelBytes: 512 * 1024 * 1024,
  /** The longest that the game is held still for the browser's screenshot. */
  screenshotHoldMs: 5000,
  /** A main thread that is silent for this long counts as stalled. */
  stallMs: 1000,
} as const;
