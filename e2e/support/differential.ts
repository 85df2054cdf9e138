import { Script } from "node:vm";
import type { Page } from "@playwright/test";
import { type AttachOptions, attach, type Game } from "sameframe/playwright";
import { canvasGame } from "./pages.ts";
import { test as base, expect } from "./test.ts";

/** A function, or its source, that runs in the page and gives JSON. It may be async. */
type Observer = string | (() => unknown);

/** The same input, once from Playwright and once from the harness. `observe` runs after either. */
interface InputProbe {
  real(page: Page): Promise<unknown>;
  ours(game: Game): Promise<unknown>;
  observe: Observer;
}

interface Experiment {
  /** Default: an empty `canvasGame`. It must draw, or the harness never finds it ready. */
  html?: string;
  /** They share one page and run in order, the input probes first. */
  probes: Record<string, Observer | InputProbe>;
  /** One run for each. Default: each clock. */
  harnesses?: AttachOptions[];
}

type Observations = Record<string, unknown>;

const EACH_CLOCK: AttachOptions[] = [{ clock: "realtime" }, { clock: "stepped" }];

/** Probes can use `nextFrame()`, `sleep(ms)` and `thrown(action)`, which describes an error. */
function probeScript(probes: Experiment["probes"]) {
  const observers = Object.entries(probes).map(([name, probe]) => {
    const source = `[${JSON.stringify(name)}, ${isInput(probe) ? probe.observe : probe}]`;
    // In the page, one syntax error would stop every probe and name none.
    new Script(source, { filename: name });
    return source;
  });
  return `<script>
    const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
    const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const thrown = (action) => {
      try { action(); return "nothing"; } catch (error) { return error.name + ": " + error.message; }
    };
    const probing = { done: false, seen: {}, failed: {} };
    window.sameframe?.expose({ probing });
    const observers = new Map([${observers.join(",\n")}]);
    const runProbes = async (names) => {
      probing.done = false;
      for (const name of names) {
        try { probing.seen[name] = await observers.get(name)(); }
        catch (error) { probing.failed[name] = String(error); }
      }
      probing.done = true;
    };
  </script>`;
}

function isInput(probe: Observer | InputProbe): probe is InputProbe {
  return typeof probe === "object";
}

async function runProbes(page: Page, game: Game | undefined, names: string[]) {
  const call = `runProbes(${JSON.stringify(names)})`;
  if (!game) return void (await page.evaluate(call));
  await page.evaluate(`void ${call}`);
  // On the stepped clock, this wait runs the frames that the probes need. An error that a probe throws
  // from a frame callback fails it, and then another takes over.
  const wait = () => game.waitFor({ member: "probing.done", value: true }, { timeout_s: 20 });
  await wait().catch((error) =>
    error.result?.state === "failed" ? wait() : Promise.reject(error),
  );
}

/**
 * `differential(experiment)` loads a page without the harness and under it, and fails for each probe
 * that observes something else under it. Input probes get one more load for each harness, with our
 * input. It returns what the bare page observed, so that a test can check that its probes see something.
 */
export const test = base.extend<{ differential(experiment: Experiment): Promise<Observations> }>({
  differential: ({ context, site, captureDir }, use) =>
    use(async ({ html = canvasGame(), probes, harnesses = EACH_CLOCK }) => {
      const url = site.page(html + probeScript(probes));
      const entries = Object.entries(probes);
      const inputs = entries.filter((entry): entry is [string, InputProbe] => isInput(entry[1]));
      const others = entries.filter(([, probe]) => !isInput(probe)).map(([name]) => name);

      async function observe(harness?: AttachOptions, input: "real" | "ours" = "real") {
        await context.clearCookies();
        const page = await context.newPage();
        const game = harness && (await attach(page, { captureDir, ...harness }));
        await (game ?? page).goto(url);
        for (const [name, probe] of inputs) {
          await (game && input === "ours" ? probe.ours(game) : probe.real(page));
          await runProbes(page, game, [name]);
        }
        if (input === "real") await runProbes(page, game, others);
        const { seen, failed } = await page.evaluate<Record<string, Observations>>("probing");
        // A load that the clock gave up on has cost real time, and may have changed the order of events.
        expect.soft((await game?.status())?.clockWarnings).toBeUndefined();
        await page.close();
        return { seen, failed };
      }

      const bare = await observe();
      expect(bare.failed, "probes that throw on the bare page").toEqual({});
      const bareInput = Object.fromEntries(inputs.map(([name]) => [name, bare.seen[name]]));
      for (const harness of harnesses) {
        const label = `under ${JSON.stringify(harness)}`;
        const real = await observe(harness);
        expect.soft({ ...real.seen, ...real.failed }, label).toEqual(bare.seen);
        if (inputs.length === 0) continue;
        const ours = await observe(harness, "ours");
        expect.soft({ ...ours.seen, ...ours.failed }, `${label}, our input`).toEqual(bareInput);
      }
      return bare.seen;
    }),
});

export { expect };
