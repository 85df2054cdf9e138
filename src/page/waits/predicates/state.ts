import type { StateCondition } from "../../../protocol/commands/condition.ts";
import { quote } from "../../../util/text.ts";
import { checkClickable, checkVisible } from "../../scene/actionability.ts";
import type { Scene } from "../../scene/scene.ts";
import { TargetResolver } from "../../scene/target-resolver.ts";
import type { Observation, Predicate } from "../predicate.ts";

const FAILED_CHECKS = { visible: "hidden", on_screen: "off screen", hittable: "not hittable" };

/**
 * The value is `visible` or `clickable` if any match is so, and otherwise what the first lacks.
 *
 * Finding nothing proves nothing on a page that is still loading, or that cannot be read in full.
 * `needsAbsence` says that the wait would take it as proof. Other waits go on, since the target may
 * yet appear where it can be read.
 */
export function statePredicate(
  { scene, gate }: { scene: Scene; gate: { open: boolean } },
  { target, is, min_alpha }: StateCondition,
  needsAbsence: boolean,
): Predicate {
  const check = is === "clickable" ? checkClickable : checkVisible;
  const good = is === "hidden" ? "visible" : is;
  const resolver = new TargetResolver(scene, target);
  let isMissing = false;
  const seen = (value: string, detail?: () => string): Observation => ({
    value,
    identity: value,
    detail,
  });

  function observe(): Observation | undefined {
    let first: Observation | undefined;
    for (const object of resolver.all()) {
      if (is === "attached") return seen(good);
      const result = check(scene, object, { minAlpha: min_alpha });
      if (result.ok) return seen(good);
      first ??= seen(FAILED_CHECKS[result.check], result.reason);
    }
    return first;
  }

  return {
    text: `${quote(target)} is ${is}`,
    read: () => {
      const found = observe();
      isMissing = !found;
      if (needsAbsence && gate.open && found?.value !== good) resolver.refuseIfBlind();
      return found ?? seen("missing", () => resolver.noMatch().message);
    },
    holds: ({ value }) =>
      value === "missing" && !gate.open ? undefined : (value === good) !== (is === "hidden"),
    whyBlind: () => (isMissing ? resolver.whyBlind() : undefined),
  };
}
