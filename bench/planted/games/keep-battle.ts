import { Container, type FederatedPointerEvent, Graphics } from "pixi.js";
import { bug } from "./bug.ts";
import { button, caption } from "./keep-ui.ts";

const [BUILD, UPGRADE, REFUND] = [50, 80, 25];
const WAVE_FRAMES = 1200;
const WAVES = [3, 4, 4, 5, 6, 6, 7, 8, 9].map((health) => ({ health, raiders: 2 }));
const FADE_FRAMES = 6;

class Tower {
  level = 1;
  constructor(public plot: number) {}
  damage() {
    return this.level;
  }
}

export class Battle extends Container {
  gold = 120;
  lives = 20;
  frame = 0;
  towers: Tower[] = [];
  raiders: { body: Graphics; health: number }[] = [];
  hud = caption("", 200, 24);
  plots = Array.from({ length: 6 }, (_, plot) => this.addPlot(plot));
  panel = new Container();
  fading = 0;
  dragged: Tower | undefined;

  constructor(
    readonly lost: (wave: number) => void,
    quit: () => void,
  ) {
    super();
    const road = new Graphics().rect(0, 200, 640, 40).fill(0x9a8866);
    this.addChild(road, this.hud, this.panel, button("Quit", 560, 28, quit));
    this.changed(false);
  }

  restore({ gold, towers }, live?: Tower[]) {
    const revive = (saved: Tower) => Object.assign(new Tower(0), saved);
    this.gold = gold;
    this.towers = live ?? (bug("plain-save") ? towers : towers.map(revive));
    this.changed(false);
  }

  addPlot(plot: number) {
    const [x, y] = [140 + (plot % 3) * 180, plot < 3 ? 140 : 300];
    return this.addChild(new Graphics({ x, y, eventMode: "static" }))
      .on("pointertap", () => this.select(plot))
      .on("pointerdown", () => (this.dragged = this.towerOn(plot)))
      .on("pointerupoutside", (event) => this.drop(event));
  }

  towerOn(plot: number) {
    return this.towers.find((tower) => tower.plot === plot);
  }

  drop({ global }: FederatedPointerEvent) {
    if (!this.dragged) return;
    const onto = this.plots.findIndex(({ x, y }) => Math.hypot(x - global.x, y - global.y) < 40);
    if (this.towerOn(onto) || (onto < 0 && !bug("drop-outside"))) return;
    this.dragged.plot = onto;
    this.changed();
  }

  select(plot: number) {
    for (const old of this.panel.removeChildren()) old.destroy({ children: true });
    Object.assign(this.panel, { alpha: 1, visible: true, interactiveChildren: true });
    this.fading = 0;
    const offer = (text: string, x: number, act: () => void) => {
      const press = () => {
        act();
        this.fading = FADE_FRAMES;
        this.panel.interactiveChildren = text === "Sell" && bug("double-sell");
        this.changed();
      };
      this.panel.addChild(button(text, x, 430, press));
    };
    const tower = this.towerOn(plot);
    if (!tower) return offer("Build", 320, () => this.pay(BUILD) && this.build(plot));
    const checked = bug("upgrade-price") ? BUILD : UPGRADE;
    offer("Upgrade", 230, () => this.pay(UPGRADE, checked) && tower.level++);
    offer("Sell", 410, () => {
      this.gold += REFUND * (bug("double-sell") ? this.towerOn(plot) : tower).level;
      this.towers.splice(this.towers.indexOf(tower), 1);
    });
  }

  build(plot: number) {
    this.towers.push(new Tower(plot));
  }

  pay(price: number, checked = price) {
    if (this.gold < checked) return false;
    this.gold -= price;
    return true;
  }

  changed(save = true) {
    for (const plot of this.plots) plot.clear().circle(0, 0, 32).fill(0x44603a);
    for (const { plot, level } of this.towers)
      this.plots[plot].rect(-12, 8 - 12 * level, 24, 12 * level + 8).fill(0xccccdd);
    const { gold, towers } = this;
    if (save) localStorage.setItem("keep", JSON.stringify({ gold, towers }));
  }

  update() {
    const index = Math.floor(this.frame / WAVE_FRAMES);
    const wave = WAVES[bug("last-wave") ? index : Math.min(index, WAVES.length - 1)];
    const inWave = this.frame++ % WAVE_FRAMES;
    if (inWave % 90 === 0 && inWave / 90 < wave.raiders) {
      const body = this.addChild(new Graphics({ y: 220 }).circle(0, 0, 12).fill(0xdd3333));
      this.raiders.push({ body, health: wave.health });
    }
    if (this.frame % 40 === 0) for (const tower of this.towers) this.shoot(tower);
    this.raiders = this.raiders.filter(({ body, health }) => {
      if (health > 0 && ++body.x < 640) return true;
      if (health > 0) this.lives--;
      else this.gold += 10;
      body.destroy();
      return false;
    });
    if (this.fading > 0) {
      this.panel.alpha = --this.fading / FADE_FRAMES;
      this.panel.visible = this.fading > 0;
    }
    this.hud.text = `Wave ${index + 1}   Gold ${this.gold}   Lives ${this.lives}`;
    if (this.lives <= 0) this.lost(index + 1);
  }

  shoot(tower: Tower) {
    const raider = this.raiders.find(
      ({ body }) => Math.abs(body.x - this.plots[tower.plot].x) < 90,
    );
    if (raider) raider.health -= tower.damage();
  }
}
