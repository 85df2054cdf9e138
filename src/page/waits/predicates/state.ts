import type { StateCondition } from "../../../protocol/commands/condition.ts";
import { quote } from "../../../util/text.ts";
import type { Runtime } from "../../runtime.ts";
import { judgeClickable, judgeVisible } from "../../scene/actionability.ts";
import { controlsNamedBy, isDomText, isReached } from "../../scene/dom-controls.ts";
import { TargetResolver } from "../../scene/target-resolver.ts";
import type { Observation, Predicate } from "../predicate.ts";

const FAILED_CHECKS = { visible: "hidden", on_screen: "off screen", hittable: "not hittable" };

/** The value is `visible` or `clickable` if any match is so, and otherwise what the first lacks. */
export function statePredicate(
  runtime: Runtime,
  { target, is, min_alpha }: StateCondition,
): Predicate {
  const [judge, good] = is === "clickable" ? [judgeClickable, is] : [judgeVisible, "visible"];
  const resolver = new TargetResolver(runtime.scene, target);
  const seen = (value: string, detail?: () => string): Observation => ({
    value,
    identity: value,
    detail,
  });
  const isPressable = (control: Element): boolean => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return isReached(runtime, control, { x: x + width / 2, y: y + height / 2 });
  };
  return {
    text: `${quote(target)} is ${is}`,
    read: () => {
      let first: Observation | undefined;
      for (const object of resolver.all()) {
        const judgement = judge(runtime, object, min_alpha);
        if (judgement.ok) return seen(good);
        first ??= seen(FAILED_CHECKS[judgement.check], () => judgement.reason);
      }
      if (first) return first;
      // A click on this target would take a DOM control.
      const controls = controlsNamedBy(runtime, target);
      if (controls.length === 0) {
        if (is !== "clickable" && isDomText(runtime, target)) return seen(good);
        return seen("missing", () => resolver.noMatch().message);
      }
      if (is !== "clickable" || controls.some(isPressable)) return seen(good);
      return seen(FAILED_CHECKS.hittable, () => "The DOM control is disabled or covered.");
    },
    holds: ({ value }) => (value === good) !== (is === "hidden"),
  };
}
