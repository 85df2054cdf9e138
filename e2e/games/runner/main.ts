interface Level {
  speed: number;
  length: number;
  crates: { x: number; height: number }[];
}

const WIDTH = 480;
const HEIGHT = 270;
const GROUND_Y = 220;
const HERO_SCREEN_X = 80;
const BODY_SIZE = 32;
const JUMP_SPEED = 520;
const GRAVITY = 1800;

const game = {
  state: "loading" as "loading" | "running" | "finished",
  player: { x: 0, height: 0, rise: 0, grounded: true },
  jumps: 0,
  /** Counts fresh presses of the jump key, in the air too. */
  presses: 0,
  crashes: 0,
  seconds: 0,
  frames: 0,
  clouds: [] as { x: number; y: number; width: number }[],
};
Object.assign(window, { game });

const heldKeys = new Set<string>();
window.addEventListener("keydown", ({ code }) => heldKeys.add(code));
window.addEventListener("keyup", ({ code }) => heldKeys.delete(code));
let jumpWasHeld = false;
let wasInCrate = false;

function addCloud(x: number): void {
  game.clouds.push({ x, y: 20 + Math.random() * 90, width: 40 + Math.random() * 50 });
}

function update(seconds: number, level: Level): void {
  const { player } = game;
  game.frames += 1;
  const jumpIsHeld = heldKeys.has("Space") || heldKeys.has("ArrowUp");
  if (jumpIsHeld && !jumpWasHeld) {
    game.presses += 1;
    if (player.grounded) {
      game.jumps += 1;
      player.rise = JUMP_SPEED;
    }
  }
  jumpWasHeld = jumpIsHeld;
  player.height = Math.max(0, player.height + player.rise * seconds);
  player.grounded = player.height === 0;
  player.rise = player.grounded ? 0 : player.rise - GRAVITY * seconds;

  const pace = heldKeys.has("ArrowRight") ? 2 : 1;
  player.x = Math.min(level.length, player.x + level.speed * pace * seconds);
  if (player.x === level.length) game.state = "finished";
  const isInCrate = level.crates.some(
    ({ x, height }) => Math.abs(x - player.x) < BODY_SIZE && player.height < height,
  );
  if (isInCrate && !wasInCrate) game.crashes += 1;
  wasInCrate = isInCrate;

  for (const cloud of game.clouds) cloud.x -= cloud.width * seconds;
  game.clouds = game.clouds.filter(({ x, width }) => x > -width);
}

function draw(context: CanvasRenderingContext2D, level: Level, hero: HTMLImageElement): void {
  const fill = (color: string, x: number, y: number, width: number, height: number): void => {
    context.fillStyle = color;
    context.fillRect(Math.round(x), Math.round(y), Math.round(width), height);
  };
  const scroll = HERO_SCREEN_X - game.player.x;
  fill(game.state === "finished" ? "#ffd98a" : "#8fd3ff", 0, 0, WIDTH, HEIGHT);
  for (const { x, y, width } of game.clouds) fill("#ffffff", x, y, width, 14);
  fill("#3f9b52", 0, GROUND_Y, WIDTH, HEIGHT - GROUND_Y);
  for (const { x, height } of level.crates) {
    fill("#8a5a32", x + scroll, GROUND_Y - height, BODY_SIZE, height);
  }
  fill("#d9304f", level.length + scroll + BODY_SIZE, GROUND_Y - 90, 6, 90);
  context.drawImage(hero, HERO_SCREEN_X, Math.round(GROUND_Y - BODY_SIZE - game.player.height));
}

async function start(): Promise<void> {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const context = document.body.appendChild(canvas).getContext("2d") as CanvasRenderingContext2D;
  const level: Level = await (await fetch("level.json")).json();
  const hero = new Image();
  await new Promise((resolve, reject) => {
    hero.onload = resolve;
    hero.onerror = reject;
    hero.src = "hero.png";
  });

  for (let count = 0; count < 4; count++) addCloud(Math.random() * WIDTH);
  setInterval(() => {
    game.seconds += 1;
    addCloud(WIDTH);
  }, 1000);

  game.state = "running";
  let previousTime: number | undefined;
  requestAnimationFrame(function loop(time) {
    if (previousTime !== undefined) update(Math.min(0.05, (time - previousTime) / 1000), level);
    previousTime = time;
    draw(context, level, hero);
    requestAnimationFrame(loop);
  });
}

void start();

export {};
