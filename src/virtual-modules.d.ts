/** The bundled worker, which the build puts inside the runtime script. */
declare module "virtual:worker-source" {
  const source: string;
  export default source;
}
