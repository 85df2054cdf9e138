import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { attach } from "sameframe/playwright";
import type { Bug, Step } from "./bugs.ts";
import { watch } from "./watch.ts";

/** Plays `steps`, and gives the kind of failure that they cause, if any. */
export async function reproduce(page: Page, url: string, bug: Bug, steps: Step[]) {
  const game = await attach(page, { clock: "stepped" });
  const { failure } = await watch(page, bug.game);
  await game.goto(url);
  const play = async () => {
    let [frame, events] = [0, []];
    for (const step of [...steps, undefined]) {
      if (typeof step === "object") {
        frame += step.frame ?? 20;
        events.push({ ...step, frame });
        continue;
      }
      // With a step left out, a button may never come.
      await game.exec("play_input", { timeline: { version: 1, events } });
      await (step === "reload" ? game.reload() : game.step(bug.frames ?? 200));
      [frame, events] = [0, []];
    }
    // The page's last messages are still on their way.
    await sleep(100);
  };
  return Promise.race([failure, play()]);
}
