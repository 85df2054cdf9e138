/** Hop: a platformer on Phaser. Arrows run and jump, Z dashes, Space charges a shot, P pauses. */
import * as Phaser from "phaser";
import { bug } from "./bug.ts";

const LEVELS = { Meadow: 0x5599dd, Cave: 0x332b44 };
const SHOTS = [200, 300, 400, 500, 600].map((speed) => ({ speed }));
const LANDING_FRAMES = 3;

function menu(scene: Phaser.Scene, heading: string, choices: Record<string, () => unknown>) {
  scene.add.text(320, 90, heading, { fontSize: 40 }).setOrigin(0.5);
  const style = { fontSize: 24, backgroundColor: "#225", padding: { x: 16, y: 8 } };
  for (const [row, [text, press]] of Object.entries(choices).entries()) {
    const item = scene.add.text(320, 180 + row * 60, text, style);
    item.setOrigin(0.5).setInteractive().on("pointerup", press);
  }
}

class Title extends Phaser.Scene {
  create() {
    if (!this.textures.exists("block"))
      this.make
        .graphics()
        .fillStyle(0xffffff)
        .fillRect(0, 0, 16, 16)
        .generateTexture("block", 16, 16);
    menu(this, "Hop", {
      Start: () => this.scene.start("levels"),
      Help: () => this.scene.start("help"),
    });
  }
}

class Help extends Phaser.Scene {
  create() {
    menu(this, "Help", { Back: () => this.scene.start("title") });
    this.add.text(200, 260, "Arrows: run and jump\nZ: dash\nSpace: charge a shot\nP: pause");
  }
}

class Levels extends Phaser.Scene {
  create() {
    const start = (name: string) => [name, () => this.scene.start("play", { name })];
    const levels = Object.fromEntries(Object.keys(LEVELS).map(start));
    menu(this, "Choose a level", { ...levels, Back: () => this.scene.start("title") });
  }
}

class Play extends Phaser.Scene {
  hero: Phaser.Types.Physics.Arcade.ImageWithDynamicBody;
  keys: Record<string, Phaser.Input.Keyboard.Key>;
  shots: Phaser.Physics.Arcade.Group;
  /** The hero's state. One that it can dash from has a `dash` speed. */
  stance: { dash?: { speed: number } };
  airborne: number;
  landing: number;
  dashing: number;
  charge: number;

  create({ name }) {
    this.cameras.main.setBackgroundColor(LEVELS[name]);
    const ground = this.physics.add.staticGroup();
    for (const [x, y, width] of [
      [320, 464, 640],
      [200, 360, 120],
      [440, 290, 120],
    ])
      ground.create(x, y, "block").setDisplaySize(width, 32).setTint(0x338833).refreshBody();
    this.hero = this.physics.add.image(60, 432, "block").setScale(2).setCollideWorldBounds(true);
    this.shots = this.physics.add.group({ allowGravity: false });
    const coins = this.physics.add.staticGroup();
    for (const [x, y] of [
      [260, 430],
      [200, 320],
      [440, 250],
      [580, 430],
    ])
      coins.create(x, y, "block").setTint(0xffdd00);
    this.physics.add.collider(this.hero, ground);
    this.physics.add.overlap(this.hero, coins, (_, coin) => {
      coin.destroy();
      this.registry.inc("coins");
      if (coins.countActive() === 0) this.scene.start("levels");
    });

    const score = this.add.text(12, 12, `Coins ${this.registry.get("coins") ?? 0}`);
    const showScore = (_: unknown, count: number) => score.setText(`Coins ${count}`);
    if (!this.registry.has("coins")) this.registry.set("coins", 0);
    this.registry.events.on("changedata-coins", showScore);
    const pause = () => this.scene.isActive() && this.scene.pause().launch("pause", { name });
    this.game.events.on("blur", pause);
    this.events.once("shutdown", () => {
      this.game.events.off("blur", pause);
      if (!bug("stale-listener")) this.registry.events.off("changedata-coins", showScore);
    });
    this.keys = this.input.keyboard.addKeys("LEFT,RIGHT,UP,SPACE,Z") as Play["keys"];
    this.input.keyboard.on("keydown-P", pause).on("keydown-ESC", pause);
    Object.assign(this, { landing: 0, dashing: 0, charge: 0, airborne: 0 });
  }

  update() {
    const { LEFT, RIGHT, UP, SPACE, Z } = this.keys;
    const { hero } = this;
    const onGround = hero.body.blocked.down;
    if (onGround && this.airborne > 10) this.landing = LANDING_FRAMES;
    this.airborne = onGround ? 0 : this.airborne + 1;
    this.stance = this.landing-- > 0 ? {} : { dash: { speed: onGround ? 500 : 350 } };

    const run = Number(RIGHT.isDown) - Number(LEFT.isDown);
    if (run !== 0) hero.flipX = run < 0;
    const facing = hero.flipX ? -1 : 1;
    if (Phaser.Input.Keyboard.JustDown(Z) && (this.stance.dash || bug("dash-on-landing"))) {
      hero.setVelocityX(facing * this.stance.dash.speed);
      this.dashing = 10;
    }
    if (this.dashing-- <= 0) hero.setVelocityX(run * 180);
    if (UP.isDown && onGround) hero.setVelocityY(-480);

    if (SPACE.isDown) this.charge++;
    else if (this.charge > 0) this.fire(facing);
  }

  fire(facing: number) {
    const seconds = Math.floor(this.charge / 60);
    const { speed } = SHOTS[bug("overcharge") ? seconds : Math.min(seconds, SHOTS.length - 1)];
    const shot = this.shots.create(this.hero.x, this.hero.y, "block").setVelocityX(facing * speed);
    this.time.delayedCall(1500, () => shot.destroy());
    this.charge = 0;
  }
}

class Pause extends Phaser.Scene {
  create({ name }) {
    const resume = () => this.scene.stop().resume("play");
    const code = this.add.text(320, 440, "").setOrigin(0.5);
    menu(this, "Paused", {
      Resume: resume,
      Restart: () => this.scene.start("play", { name }),
      Share: async () => {
        const boast = `${name} ★ ${this.registry.get("coins")}`;
        code.setText(btoa(bug("share-code") ? boast : encodeURIComponent(boast)));
      },
      Quit: () => this.scene.stop("play").start("title"),
    });
    this.input.keyboard.on("keydown-P", resume).on("keydown-ESC", resume);
  }
}

const game = new Phaser.Game({
  type: Phaser.WEBGL,
  width: 640,
  height: 480,
  banner: false,
  physics: { default: "arcade", arcade: { gravity: { x: 0, y: 900 } } },
});
for (const [key, scene] of Object.entries({
  title: Title,
  help: Help,
  levels: Levels,
  play: Play,
  pause: Pause,
}))
  game.scene.add(key, scene, key === "title");
