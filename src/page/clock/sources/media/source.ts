import type { Clock } from "../../clock.ts";
import type { Source, SourceHooks, SourceHost } from "../../source.ts";
import { ElementFinder } from "./elements/finder.ts";
import { holdWhileStill } from "./elements/realtime.ts";
import { playOnGameTime } from "./elements/repeatable.ts";
import { logElementSounds } from "./elements/sounds.ts";
import { Live } from "./live.ts";
import type { SoundLog } from "./sound-log.ts";
import { SoundNames } from "./sound-names.ts";
import { showOnScreen } from "./video/on-screen.ts";
import { Pictures } from "./video/pictures.ts";
import { watchReads } from "./video/reads.ts";
import { webAudio } from "./web-audio/source.ts";

export interface MediaParts {
  clock: Clock;
  sounds: SoundLog;
}

/**
 * Sound and video. In real time the browser plays them, and they are held while game time stands
 * still. On a repeatable clock the game is told what the browser would have done, and the browser plays
 * nothing unless a person is there to hear it (see `live.ts`).
 */
export function media({ clock, sounds }: MediaParts): Source {
  return (host: SourceHost): SourceHooks => {
    const names = new SoundNames(sounds);
    const live = clock.paced ? new Live(clock) : undefined;
    const contexts = webAudio(host, sounds, names, live);
    const finder = new ElementFinder(host.roots);
    const elements = host.repeatable
      ? onGameTime(host, clock, finder, live)
      : holdWhileStill(finder);
    logElementSounds(finder, sounds, names);
    finder.findOnUse();
    return {
      ...elements,
      setSpeed(speed) {
        contexts.setSpeed?.(speed);
        elements.setSpeed?.(speed);
      },
    };
  };
}

function onGameTime(
  host: SourceHost,
  clock: Clock,
  finder: ElementFinder,
  live?: Live,
): SourceHooks {
  const pictures = new Pictures(host, clock);
  watchReads(pictures);
  // Between runs anyone may look.
  clock.stopping.on(() => void clock.untilDrawn());
  return {
    warnings: playOnGameTime(host, finder, pictures, live),
    isActive: () => pictures.anyActive,
    advance: () => pictures.advance(),
    waitsFor: () => pictures.busy,
    untilDrawn: () => pictures.catchUp(),
    untilShown: () => showOnScreen(host.roots, pictures),
  };
}
