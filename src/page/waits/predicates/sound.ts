import { CommandError } from "../../../protocol/command-error.ts";
import type { SoundCondition } from "../../../protocol/commands/condition.ts";
import { quote } from "../../../util/text.ts";
import type { SoundLog } from "../../clock/sources/media/sound-log.ts";
import { shortTextureName, textureTest } from "../../scene/texture-names.ts";
import type { Predicate } from "../predicate.ts";

const NAMED_SOUNDS = 10;

/**
 * The value is the frame on which such a sound last started, or null. Its name is matched as a
 * texture's is. `needsAbsence` says that the wait would take null as proof.
 */
export function soundPredicate(
  log: SoundLog,
  { sound, since = 0 }: SoundCondition,
  needsAbsence: boolean,
): Predicate {
  const matches = textureTest(sound);
  const played = (): [string | null, number][] =>
    [...log.lastFrames].filter(([, frame]) => frame > since);
  let frame: number | null = null;

  function whyBlind(): string | undefined {
    if (frame !== null) return undefined;
    const start = `It cannot be told whether ${quote(sound)} has played`;
    if (log.mixer) return `${start}: the game mixes sounds in ${log.mixer}.`;
    // A file that was loaded under this name would have played under it too.
    const hasUnnamed = played().some(([name]) => name === null);
    if (!hasUnnamed || [...log.loaded].some(matches)) return undefined;
    return `${start}: no file of that name was loaded, and the game has played sounds that have no URL, such as ones that it made itself. get_sounds lists them.`;
  }
  function detail(): string {
    const names = played().flatMap(([name]) => (name === null ? [] : shortTextureName(name)));
    const list = names.slice(-NAMED_SOUNDS).join(", ");
    return list ? `These have played: ${list}.` : "No sound with a name has played.";
  }

  return {
    text: `the sound ${quote(sound)} has started${since > 0 ? ` after frame ${since}` : ""}`,
    read() {
      const frames = played().flatMap(([name, last]) => (name && matches(name) ? last : []));
      frame = frames.length > 0 ? Math.max(...frames) : null;
      const blindness = needsAbsence && whyBlind();
      if (blindness) return new CommandError("unsupported", blindness);
      return { value: frame, identity: frame, detail };
    },
    holds: ({ value }) => value !== null,
    whyBlind,
  };
}
