/** Drift: a three.js game with DOM menus. WASD flies, Shift boosts, Space rolls, Escape pauses. */
import * as THREE from "three";
import { bug } from "./bug.ts";

const ROLL_FRAMES = 20;
const STORM_S = 150;

const renderer = new THREE.WebGLRenderer();
renderer.setSize(640, 480);
const [panel, hud] = ["top: 100px", "top: 8px"].map((top) => {
  const element = document.createElement("div");
  element.style.cssText = `position: absolute; ${top}; left: 220px; width: 200px; display: grid; gap: 16px; color: white; font: 20px sans-serif; text-align: center`;
  return element;
});
document.body.append(renderer.domElement, panel, hud);

const camera = new THREE.PerspectiveCamera(60, 4 / 3, 0.1, 100);
camera.position.set(0, 0, 20);
const mesh = (geometry: THREE.BufferGeometry, color: number) =>
  new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color }));
const ship = mesh(new THREE.ConeGeometry(0.5, 1.2, 6), 0x66ddff);
const crystal = mesh(new THREE.OctahedronGeometry(0.5), 0xffee55);
const comet = mesh(new THREE.IcosahedronGeometry(0.3), 0xff7733);
const rock = mesh(new THREE.DodecahedronGeometry(0.8), 0x776666);
const rocks = new THREE.Group();
const scene = new THREE.Scene().add(ship, crystal, comet, rocks);

const stored = localStorage.getItem("volume") ?? 5;
const volume = (bug("volume-text") ? stored : Number(stored)) as number;
const drift = {
  mode: "menu",
  fuel: 100,
  score: 0,
  frame: 0,
  roll: 0,
  volume,
  ship,
  comet,
  renderer,
};
const field = { wide: true, dense: false };
Object.assign(window, { drift });

function menu(heading: string, choices: Record<string, () => void>) {
  const buttons = Object.entries(choices).map(([textContent, onclick]) =>
    Object.assign(document.createElement("button"), {
      textContent,
      onclick,
      style: "height: 40px",
    }),
  );
  panel.replaceChildren(heading, ...buttons);
}

function title() {
  drift.mode = "menu";
  menu("Drift", { Launch: launch, Settings: settings });
}

function settings() {
  const turn = (by: number) => () => {
    if (by > 0 ? drift.volume < 10 : drift.volume > 0) drift.volume += by;
    localStorage.setItem("volume", `${drift.volume}`);
    settings();
  };
  menu(`Volume ${drift.volume}`, {
    Louder: turn(1),
    Quieter: turn(-1),
    Field: fields,
    Back: title,
  });
}

function fields() {
  const toggle = (name: keyof typeof field) => () => {
    field[name] = !field[name];
    fields();
  };
  menu("Field", {
    [field.wide ? "Size: wide" : "Size: narrow"]: toggle("wide"),
    [field.dense ? "Rocks: many" : "Rocks: few"]: toggle("dense"),
    Done: title,
  });
}

const reach = () => (field.wide ? 10 : 5);
const anywhere = () =>
  new THREE.Vector3(Math.random() * 2 - 1, Math.random() * 2 - 1, 0).multiplyScalar(reach());

function launch() {
  Object.assign(drift, { fuel: 100, score: 0, frame: 0, roll: 0 });
  ship.position.set(0, 0, 0);
  crystal.position.copy(anywhere());
  rocks.clear();
  for (let tries = 0; rocks.children.length < (field.dense ? 20 : 5); tries++) {
    if (tries > 2000 && !bug("no-room")) break;
    const place = anywhere();
    if ([ship, ...rocks.children].some(({ position }) => position.distanceTo(place) < 3)) continue;
    rocks.add(rock.clone().translateX(place.x).translateY(place.y));
  }
  resume();
}

function resume() {
  drift.mode = "flying";
  panel.replaceChildren();
}

function pause() {
  if (drift.mode !== "flying") return;
  drift.mode = "paused";
  menu("Paused", { Resume: resume, Quit: title });
}

const held = new Set<string>();
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("keydown", ({ code }) => {
  held.add(code);
  if (code === "Space" && drift.mode === "flying") drift.roll ||= ROLL_FRAMES;
  if (code === "Escape") (drift.mode === "paused" ? resume : pause)();
});
addEventListener("blur", () => {
  held.clear();
  pause();
});

function fly() {
  const [left, right, up, down] = ["KeyA", "KeyD", "KeyW", "KeyS"].map((key) => +held.has(key));
  const [x, y] = [right - left, up - down];
  const boosting = held.has("ShiftLeft") && (drift.fuel >= 0.25 || bug("empty-tank"));
  drift.fuel = boosting ? drift.fuel - 0.25 : Math.min(100, drift.fuel + 0.125);
  if (bug("opposite-keys") ? left || right || up || down : x || y) {
    const speed = (boosting ? 0.2 : 0.1) / Math.hypot(x, y);
    ship.position.add(new THREE.Vector3(x * speed, y * speed, 0)).clampScalar(-reach(), reach());
  }

  // The comet spirals in until the storm, and then circles.
  const seconds = ++drift.frame / 60;
  const calm = 1 - seconds / STORM_S;
  const radius = 4 + 6 * Math.sqrt(bug("after-the-storm") ? calm : Math.max(0, calm));
  comet.position.set(radius * Math.cos(seconds), radius * Math.sin(seconds), 0);

  const touches = ({ position }: THREE.Object3D) => position.distanceTo(ship.position) < 1;
  if (touches(crystal)) {
    drift.score++;
    crystal.position.copy(anywhere());
  }
  hud.textContent = `Score ${drift.score} Fuel ${Math.round(drift.fuel)}`;
  if (drift.roll > 0 || ![comet, ...rocks.children].some(touches)) return;
  drift.mode = "menu";
  menu("Wrecked", { Again: launch, Menu: title });
}

requestAnimationFrame(function loop() {
  if (drift.roll > 0) {
    if (drift.mode === "paused" && bug("pause-in-roll")) return;
    if (drift.mode !== "paused") ship.rotation.y = (--drift.roll / ROLL_FRAMES) * 2 * Math.PI;
  }
  if (drift.mode === "flying") fly();
  renderer.render(scene, camera);
  requestAnimationFrame(loop);
});
title();
