/** Keep: a tower defence on Pixi 8, played with the pointer. Its menus are here. */
import { Application, Assets, Container, Sprite, Texture } from "pixi.js";
import { bug } from "./bug.ts";
import { Battle } from "./keep-battle.ts";
import { button, caption } from "./keep-ui.ts";

const WORDS = {
  English: { shop: "Shop", towers: "Towers", banners: "Banners", price: "Costs {n} gold" },
  Deutsch: { shop: "Laden", towers: "Türme", banners: "Fahnen", price: "Kostet {n} Gold" },
  Français: {
    shop: "Boutique",
    towers: "Tours",
    banners: "Bannières",
    [bug("missing-translation") ? "prix" : "price"]: "Coûte {n} or",
  },
};
const BANNERS = ["lion", "oak", "wave", bug("banner-case") ? "Moon" : "moon"];

const app = new Application();
await app.init({ width: 640, height: 480, background: 0x24331f });
document.body.append(app.canvas);

const keep = { battle: undefined as Battle | undefined, sound: true, language: "English" };
Object.assign(window, { keep });
app.ticker.add(() => keep.battle?.update());

function show(...items: Container[]) {
  keep.battle = undefined;
  for (const old of app.stage.removeChildren()) old.destroy({ children: true });
  app.stage.addChild(new Container({ children: items }));
}

function menu(heading: string, choices: Record<string, () => void>) {
  const buttons = Object.entries(choices).map(([text, press], row) =>
    button(text, 320, 170 + row * 60, press),
  );
  show(caption(heading, 320, 80, 40), ...buttons);
}

function title() {
  const saved = localStorage.getItem("keep");
  menu("Keep", {
    Play: () => play(),
    [WORDS[keep.language].shop]: shop,
    Options: options,
    ...(saved && { Continue: () => play(saved) }),
  });
}

function options() {
  menu("Options", {
    [keep.sound ? "Sound on" : "Sound off"]: () => {
      keep.sound = !keep.sound;
      options();
    },
    Language: languages,
    Credits: () => menu("Made with Pixi", { Back: options }),
    Back: title,
  });
}

function languages() {
  const choose = (language: string) => () => {
    keep.language = language;
    title();
  };
  const choices = Object.keys(WORDS).map((language) => [language, choose(language)]);
  menu("Language", { ...Object.fromEntries(choices), Back: options });
}

function shop() {
  const words = WORDS[keep.language];
  menu(words.shop, {
    [words.towers]: () => menu(words.price.replace("{n}", "50"), { Back: shop }),
    [words.banners]: () => banner(0),
    Back: title,
  });
}

async function banner(page: number) {
  const picture = new Sprite({ x: 290, y: 300, scale: 8 });
  menu(`Banner ${page + 1} of ${BANNERS.length}`, {
    Next: () => banner((page + 1) % BANNERS.length),
    Back: shop,
  });
  app.stage.children[0].addChild(picture);
  const texture = await Assets.load(`/art/${BANNERS[page]}.png`).catch(() => Texture.WHITE);
  if (!picture.destroyed) picture.texture = texture;
}

// A battle left in this visit goes on as it was. One from an earlier visit is read from storage.
let towersOfThisVisit: Battle["towers"] | undefined;

function play(saved?: string) {
  const lost = (wave: number) => menu(`Lost on wave ${wave}`, { Again: () => play(), Menu: title });
  const battle = new Battle(lost, title);
  if (saved) battle.restore(JSON.parse(saved), towersOfThisVisit);
  towersOfThisVisit = battle.towers;
  show(battle);
  keep.battle = battle;
}

title();
