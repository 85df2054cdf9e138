import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";

// 50 turning boxes that cast shadows on a floor, seen through a bloom.
const renderer = new THREE.WebGLRenderer();
renderer.setSize(640, 360);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(50, 16 / 9, 0.1, 50);
camera.position.set(0, 6, 10);
camera.lookAt(0, 0, 0);
const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 3), { castShadow: true });
sun.position.set(2, 5, 1);
const floor = new THREE.Mesh(new THREE.BoxGeometry(12, 0.1, 8), new THREE.MeshStandardMaterial());
floor.receiveShadow = true;
const boxes = Array.from({ length: 50 }, (_, at) => {
  const material = new THREE.MeshStandardMaterial({ color: (at * 791_900) % 0xffffff });
  const box = new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.5, 0.5), material);
  box.position.set((at % 10) - 4.5, 1, Math.floor(at / 10) - 2);
  return Object.assign(box, { castShadow: true });
});

const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(new THREE.Scene().add(sun, floor, ...boxes), camera));
composer.addPass(new UnrealBloomPass(new THREE.Vector2(640, 360), 0.5, 0.4, 0.8));
composer.addPass(new OutputPass());
renderer.setAnimationLoop(() => {
  for (const box of boxes) box.rotation.y += 0.02;
  composer.render();
});
