import type { StateCondition } from "../../../protocol/commands/condition.ts";
import { quote } from "../../../protocol/names.ts";
import { judgeClickable, judgeVisible } from "../../input/actionability.ts";
import { controlsNamedBy } from "../../input/dom-controls.ts";
import type { Runtime } from "../../runtime.ts";
import { TargetResolver } from "../../scene/target-resolver.ts";
import type { Observation, Probe } from "../leaf.ts";

const FAILED_CHECKS = { visible: "hidden", on_screen: "off screen", hittable: "not hittable" };

/** The value is `visible` or `clickable` if any match is so, and otherwise what the first lacks. */
export function stateProbe(
  runtime: Runtime,
  { target, is, min_alpha }: StateCondition,
): Probe<Observation> {
  const [judge, good] = is === "clickable" ? [judgeClickable, is] : [judgeVisible, "visible"];
  const resolver = new TargetResolver(runtime.scene, target);
  const seen = (value: string, detail?: () => string): Observation => ({
    value,
    identity: value,
    detail,
  });
  return {
    text: `${quote(target)} is ${is}`,
    observe: () => {
      let first: Observation | undefined;
      for (const object of resolver.all()) {
        const judgement = judge(runtime, object, min_alpha);
        if (judgement.ok) return seen(good);
        first ??= seen(FAILED_CHECKS[judgement.check], () => judgement.reason);
      }
      // A click on this target would take a DOM control, so that must not count as hidden.
      const mayBeControl = !first && is !== "clickable";
      if (mayBeControl && controlsNamedBy(runtime, target).length > 0) return seen(good);
      return first ?? seen("missing", () => resolver.noMatch().message);
    },
    judge: ({ value }) => (value === good) !== (is === "hidden"),
  };
}
