import * as THREE from "three";

const WIDTH = 480;
const HEIGHT = 360;
const MOON_COUNT = 5;

const game = {
  state: "loading" as "loading" | "playing" | "won",
  /** Clicks on the planet. Each one lights a moon. */
  score: 0,
  misses: 0,
  frames: 0,
  angle: 0,
  lastClick: null as { x: number; y: number } | null,
};
Object.assign(window, { game });

function createMoon(): THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial> {
  const moon = new THREE.Mesh(
    new THREE.IcosahedronGeometry(0.14 + Math.random() * 0.1),
    new THREE.MeshLambertMaterial({ color: 0x8d93ad }),
  );
  const latitude = Math.PI / 2 + (Math.random() - 0.5) * 0.6;
  moon.position.setFromSphericalCoords(1.6 + Math.random(), latitude, Math.random() * Math.PI * 2);
  return moon;
}

async function start(): Promise<void> {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(45, WIDTH / HEIGHT, 0.1, 20);
  camera.position.set(0, 2, 6);
  camera.lookAt(0, 0, 0);

  const map = await new THREE.TextureLoader().loadAsync("planet.png");
  map.colorSpace = THREE.SRGBColorSpace;
  const planet = new THREE.Mesh(
    new THREE.SphereGeometry(1, 32, 16),
    new THREE.MeshLambertMaterial({ map }),
  );
  const moons = Array.from({ length: MOON_COUNT }, createMoon);
  planet.add(...moons);
  const sun = new THREE.DirectionalLight(0xffffff, 2.5);
  sun.position.set(3, 2, 4);
  const scene = new THREE.Scene().add(planet, sun, new THREE.AmbientLight(0xffffff, 0.4));
  const sky = new THREE.Color(0x0a0d24);
  scene.background = sky;

  const raycaster = new THREE.Raycaster();
  renderer.domElement.addEventListener("click", ({ offsetX: x, offsetY: y }) => {
    if (game.state !== "playing") return;
    game.lastClick = { x, y };
    raycaster.setFromCamera(new THREE.Vector2((x / WIDTH) * 2 - 1, 1 - (y / HEIGHT) * 2), camera);
    if (raycaster.intersectObject(planet, false).length === 0) {
      game.misses += 1;
      return;
    }
    moons[game.score]?.material.color.set(0xffc83d);
    game.score += 1;
    if (game.score < MOON_COUNT) return;
    game.state = "won";
    sky.set(0x3b1a5c);
  });

  game.state = "playing";
  const startTime = performance.now();
  renderer.setAnimationLoop((time) => {
    game.frames += 1;
    game.angle = ((time - startTime) / 1000) * 0.6;
    planet.rotation.y = game.angle;
    renderer.render(scene, camera);
  });
}

void start();
