/** A busy three.js world with a HUD scene, and a loop that a test can change. It runs in the page. */
import * as THREE from "three";
import { Text } from "troika-three-text";

const [WIDTH, HEIGHT] = [240, 160];
const renderer = new THREE.WebGLRenderer();
renderer.setSize(WIDTH, HEIGHT);
renderer.autoClear = false;
document.body.append(renderer.domElement);
const world = new THREE.Scene();
const eye = new THREE.PerspectiveCamera(70, WIDTH / HEIGHT, 0.1, 50);
const hud = new THREE.Scene();
const hudEye = new THREE.OrthographicCamera(0, WIDTH, HEIGHT, 0, -1, 1);

function add(name, object, place, parent = world) {
  parent.add(Object.assign(object, { name }));
  object.position.set(...place);
  return object;
}
const paint = (color = 0xff0000, more = {}) => new THREE.MeshBasicMaterial({ color, ...more });
const mesh = (geometry, material = paint()) => new THREE.Mesh(geometry, material);
const between = (least, most) => least + Math.random() * (most - least);
const anywhere = () => [between(-5, 5), between(-3, 3), between(-9, -3)];

/** Every kind of thing that `Raycaster` knows, turned, mirrored and through the camera. */
function crowd() {
  const top = add("crowd", new THREE.Group(), [0, 0, 0]);
  const geometries = [
    new THREE.BoxGeometry(),
    new THREE.TorusGeometry(0.6, 0.15),
    new THREE.PlaneGeometry().toNonIndexed(),
    new THREE.ConeGeometry(0.5),
  ];
  const scatter = (object) => {
    object.position.set(...anywhere());
    object.rotation.set(between(0, 6), between(0, 6), 0);
    object.scale.set(Math.random() < 0.3 ? -1 : 1, between(0.5, 1.5), 1);
    return object;
  };
  for (let index = 0; index < 60; index++)
    top.add(scatter(mesh(geometries[index % 4], paint(0, { side: index % 3 }))));
  for (let index = 0; index < 8; index++) {
    const material = new THREE.SpriteMaterial({ rotation: index, sizeAttenuation: index > 1 });
    const sprite = add("", new THREE.Sprite(material), anywhere(), top);
    sprite.center.set(0.2, 0.9);
    sprite.scale.setScalar(index > 1 ? 0.7 : 0.1);
  }
  const instanced = new THREE.InstancedMesh(geometries[0], paint(), 10);
  const batched = new THREE.BatchedMesh(10, 2000, 8000, paint());
  const ids = [0, 1].map((index) => batched.addGeometry(geometries[index]));
  for (let index = 0; index < 10; index++) {
    const at = () => new THREE.Matrix4().setPosition(...anywhere());
    instanced.setMatrixAt(index, at());
    batched.setMatrixAt(batched.addInstance(ids[index % 2]), at());
  }
  const limb = new THREE.BoxGeometry(0.3, 1, 0.3, 1, 4);
  const { position } = limb.attributes;
  const perVertex = (size, of) =>
    new THREE.Float32BufferAttribute(
      Array.from({ length: position.count }, (_, index) => of(position.getY(index))).flat(),
      size,
    );
  limb.setAttribute(
    "skinIndex",
    perVertex(4, () => [0, 1, 0, 0]),
  );
  limb.setAttribute(
    "skinWeight",
    perVertex(4, (y) => [0.5 - y, 0.5 + y, 0, 0]),
  );
  limb.morphAttributes.position = [perVertex(3, (y) => [0, y, 0])];
  limb.morphTargetsRelative = true;
  const arm = add("arm", new THREE.SkinnedMesh(limb, paint()), [-0.6, 0, -1.2], top);
  const bones = [new THREE.Bone(), new THREE.Bone()];
  arm.add(bones[0].add(bones[1]));
  arm.updateMatrixWorld(true);
  arm.bind(new THREE.Skeleton(bones));
  bones[1].position.x = 0.8;
  arm.morphTargetInfluences[0] = 0.3;
  add("ground", mesh(new THREE.BoxGeometry(20, 0.1, 20)), [0, -2.5, 0], top);
  return top.add(instanced, batched);
}

function caption(text) {
  const label = Object.assign(new Text(), { text, font: "/font.woff", fontSize: 16 });
  // Troika asks the network for a font when its own lacks a letter.
  label.unicodeFontsURL = "/no-fonts";
  return new Promise((resolve) => add("", label, [10, 150, 0], hud).sync(resolve));
}

const game = {
  frames: 0,
  update() {},
  draw() {
    renderer.clear();
    renderer.render(world, eye);
    renderer.clearDepth();
    renderer.render(hud, hudEye);
  },
};
renderer.setAnimationLoop(() => {
  game.frames++;
  game.update();
  game.draw();
});
Object.assign(window, {
  THREE,
  game,
  parts: { renderer, world, eye, hud, hudEye, add, paint, mesh, crowd, caption },
});
