import { clamp } from "../arena.ts";
import type { Health } from "../level/health.ts";
import { type MatchManager, MatchState } from "../match-manager.ts";

const MARKUP = `
  <div class="hud-panel hud-health">
    <div class="hud-caption">HULL <span class="hud-health-value"></span></div>
    <div class="hud-bar"><div class="hud-fill"></div></div>
  </div>
  <div class="hud-panel hud-boss">
    <div class="hud-caption">OVERSEER</div>
    <div class="hud-bar"><div class="hud-fill"></div></div>
  </div>
  <div class="hud-panel hud-score">
    <div class="hud-caption">SCORE</div>
    <div class="hud-score-value"></div>
  </div>
  <div class="hud-panel hud-autopilot">AUTOPILOT</div>`;

/** The DOM overlay. It has no transitions, so it always shows the current frame's values. */
export class Hud {
  private readonly root = document.createElement("div");
  private shownValues = "";

  constructor(viewport: HTMLElement) {
    this.root.className = "hud";
    this.root.innerHTML = MARKUP;
    viewport.append(this.root);
  }

  show(match: MatchManager, player: Health, boss: Health | undefined): void {
    // Most frames change nothing here, and a DOM write costs a layout.
    const { State, Score, Autopilot } = match;
    const bars = [percentLeft(player), boss && percentLeft(boss)];
    const values = [State, Score, Autopilot, player.CurrentHealth, ...bars].join();
    if (values === this.shownValues) return;
    this.shownValues = values;

    this.root.hidden = State === MatchState.Title;
    this.part(".hud-health-value").textContent = String(player.CurrentHealth);
    this.part(".hud-health .hud-fill").style.width = percentLeft(player);
    this.part(".hud-score-value").textContent = String(Score);
    this.part(".hud-autopilot").hidden = !Autopilot;
    this.part(".hud-boss").hidden = !boss;
    if (boss) this.part(".hud-boss .hud-fill").style.width = percentLeft(boss);
  }

  private part(selector: string): HTMLElement {
    const element = this.root.querySelector<HTMLElement>(selector);
    if (!element) throw new Error(`The HUD has no ${selector}.`);
    return element;
  }
}

function percentLeft({ CurrentHealth, MaxHealth }: Health): string {
  return `${clamp(CurrentHealth / MaxHealth || 0, 0, 1) * 100}%`;
}
