import { button, h, onKeys, setAttributes, setText } from "./dom.ts";
import { tabState } from "./saved.ts";

export class Tabs {
  readonly list = h("div", { role: "tablist", "aria-label": "Panels" });
  readonly panels = h("div", { class: "tab-panels" });
  readonly #tabs = new Map<string, { tab: HTMLElement; panel: HTMLElement; badge: HTMLElement }>();
  readonly #left = tabState.load("tab");
  #selected = "";

  constructor() {
    const go = (indexFrom: (index: number) => number) => (): void => {
      const names = [...this.#tabs.keys()];
      const name = names.at(indexFrom(names.indexOf(this.#selected)) % names.length) ?? "";
      this.select(name);
      this.#tabs.get(name)?.tab.focus();
    };
    onKeys(this.list, {
      ArrowLeft: go((index) => index - 1),
      ArrowRight: go((index) => index + 1),
      Home: go(() => 0),
      End: go(() => -1),
    });
  }

  add(name: string, content: HTMLElement): void {
    const [tabId, panelId] = [`tab-${name}`, `panel-${name}`];
    const badge = h("span", { class: "badge" });
    const attributes = { role: "tab", id: tabId, "aria-controls": panelId };
    const tab = button(attributes, () => this.select(name), name, badge);
    const panel = h("div", { role: "tabpanel", id: panelId, "aria-labelledby": tabId }, content);
    this.#tabs.set(name, { tab, panel, badge });
    this.list.append(tab);
    this.panels.append(panel);
    this.select(name === this.#left ? name : this.#selected || name);
  }

  select(selected: string): void {
    this.#selected = selected;
    tabState.save("tab", selected);
    for (const [name, { tab, panel }] of this.#tabs) {
      const isSelected = name === selected;
      setAttributes(tab, { "aria-selected": isSelected, tabindex: isSelected ? 0 : -1 });
      panel.hidden = !isSelected;
    }
  }

  count(name: string, count: number): void {
    const badge = this.#tabs.get(name)?.badge;
    if (badge) setText(badge, count > 0 ? `${count}` : "");
  }
}
