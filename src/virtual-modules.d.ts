/** The bundled worker, which the build puts inside the runtime script. */
declare module "virtual:worker-source" {
  const source: string;
  export default source;
}

/** The source of a function that takes a `WorkerSetup`, and installs the clock in a game's worker. */
declare module "virtual:game-worker-source" {
  const source: string;
  export default source;
}
