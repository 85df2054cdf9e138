/**
 * A person's input on the paced clock.
 *
 * An event that reached the game as it came would land at a moment that no replay can find again. So
 * each is stopped before the game's first listener, and just before the next frame the simulated
 * devices make it anew. They record it, and a replay runs the same code: what is recorded is what
 * the game got. The browser still counts the real event as a gesture, so the game may start sound
 * or go full screen.
 */

import type { Clock } from "../../clock/clock.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Devices } from "../devices.ts";
import { PersonControls } from "./controls.ts";
import { PersonGamepads } from "./gamepads.ts";
import { Inbox } from "./inbox.ts";
import { PersonKeys } from "./keys.ts";
import { PersonPointers } from "./pointers.ts";
import { PersonScrolling } from "./scrolling.ts";
import { PersonWindow } from "./window.ts";

interface PersonParts {
  clock: Clock;
  scene: Scene;
  devices: Devices;
  /** Whether a record is playing. What a person does in passing, such as moving the mouse, is then dropped. */
  isFollowing(): boolean;
}

export function takePersonInput(given: PersonParts): void {
  const { clock, devices, isFollowing } = given;
  const inbox = new Inbox(clock);
  const parts = { ...given, inbox };
  const controls = new PersonControls(parts);
  const scrolling = new PersonScrolling(inbox, devices, isFollowing);
  const keys = new PersonKeys({ ...parts, controls, scrolling });
  new PersonPointers({ ...parts, controls, scrolling, keys });
  const gamepads = new PersonGamepads(inbox, devices);
  const view = new PersonWindow({ ...parts, keys });

  let hasFollowed = false;

  /** A person takes over from a record, which may have left a key down or the window hidden. */
  function takeOver(): void {
    hasFollowed = false;
    devices.release();
    if (devices.windowState.name !== "focused") devices.window("focused");
  }

  clock.frames.approaching.on(() => {
    hasFollowed ||= isFollowing();
    // It waits through a pause and through a command's steps, which would otherwise not repeat.
    if (!clock.running || view.deliverResize()) return;
    // What the browser has done already comes first, since the rest must meet the same page in a replay.
    scrolling.deliver();
    controls.deliver();
    if (hasFollowed && !(isFollowing() && inbox.isEmpty)) takeOver();
    inbox.deliver();
    if (!isFollowing()) gamepads.deliver();
  });
}
