import { spell } from "../../client/locator-target.ts";
import { button, h } from "../dom.ts";
import { iconButton } from "../icons.ts";
import { handover } from "../saved.ts";
import type { Selection } from "../selection.ts";
import type { Session } from "../session.ts";
import { nameOf } from "./tree-rows.ts";

/** The selection's locator, ready for a test, and what else was under the click that picked it. */
export function locatorBar(session: Session, selection: Selection): HTMLElement {
  const code = h("code", { "aria-label": "Locator" });
  const copy = iconButton("copy", "Copy the locator", async () => {
    // Selected, it can be copied by hand where the page may not use the clipboard.
    getSelection()?.selectAllChildren(code);
    const copied = await navigator.clipboard?.writeText(`${code.textContent}`).then(
      () => true,
      () => false,
    );
    session.onNotice(copied ? "Copied the locator." : "Press Ctrl+C to copy it.", false);
  });
  const row = h("div", { class: "locator", hidden: true }, code, copy);
  const others = h("div", { class: "others", role: "group", "aria-label": "Also at that point" });

  // A long one breaks between its calls.
  const show = (text: string): void => {
    if (code.textContent === text) return;
    code.replaceChildren(...text.split(/(?<=\))(?=\.)/).flatMap((call) => [call, h("wbr")]));
  };
  const left = handover.keep("locator", () => (row.hidden ? "" : code.textContent));
  row.hidden = !left;
  show(left ?? "");

  selection.located.on((located) => {
    row.hidden = !located;
    if (located) show(`game.${spell(located.target)}`);
  });
  selection.changed.on(() => {
    const { object, stack } = selection;
    row.hidden = !object;
    show("");
    const choices = stack
      .filter(({ instanceId }) => instanceId !== object?.instanceId)
      .map((other) =>
        button({ class: "small" }, () => selection.select(other, stack), nameOf(other)),
      );
    others.replaceChildren(h("span", { class: "dim" }, "Also here"), ...choices);
    others.hidden = choices.length === 0;
  });
  others.hidden = true;
  return h("div", { class: "locator-bar" }, row, others);
}
