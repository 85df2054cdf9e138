import { canvasGame } from "./pages.ts";

/** A red game with a name, commands that count and report progress, and a hang that the test ends. */
export function hostedGame(name = "one", before = "") {
  return `<!doctype html><html><head><link rel="icon" href="data:,"></head><body>${before}${canvasGame(`
    Object.assign(state, { name: "${name}", count: 0, aborts: 0 });
    onFrame(() => { context.fillStyle = "#f00"; context.fillRect(0, 0, 64, 48); });
    const { z } = sameframe;
    const command = (name, handler, args) => sameframe.registerCommand({ name, description: "Does " + name + ".", tags: ["mine"], args, handler });
    command("count", () => ++state.count);
    command("echo", (given) => given, z.object({ text: z.string().describe("What to say"), page: z.int().optional() }));
    command("endless", ({ hang }, { progress, signal }) => {
      progress({ title: "Baking", current: 1, total: 4 });
      signal.addEventListener("abort", () => state.aborts++);
      if (hang) setTimeout(() => { const xhr = new XMLHttpRequest(); xhr.open("GET", hang, false); xhr.send(); });
      return new Promise(() => {});
    }, z.object({ hang: z.string().optional() }));
  `)}</body></html>`;
}
