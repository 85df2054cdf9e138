import * as Phaser from "phaser";

/** 200 bouncing sprites with physics, particles, a scrolling backdrop, a bar and a changing score. */
class Play extends Phaser.Scene {
  create() {
    const art = this.make.graphics().fillStyle(0xffaa33).fillCircle(12, 12, 12);
    art.generateTexture("ball", 32, 32);
    const backdrop = this.add.tileSprite(400, 300, 800, 600, "ball").setAlpha(0.2);
    for (let at = 0; at < 200; at++) {
      const ball = this.physics.add.sprite((at * 37) % 800, (at * 91) % 600, "ball");
      ball
        .setVelocity(at - 100, 80)
        .setBounce(1)
        .setCollideWorldBounds(true);
    }
    this.add.particles(400, 300, "ball", { speed: 200, lifespan: 1000, blendMode: "ADD" });
    const [score, bar] = [this.add.text(10, 10, ""), this.add.graphics()];
    let frame = 0;
    this.events.on("update", () => {
      backdrop.tilePositionY = ++frame;
      score.setText(`Score ${frame >> 4}`);
      bar
        .clear()
        .fillStyle(0x33ff66)
        .fillRect(10, 40, frame % 200, 8);
    });
  }
}

new Phaser.Game({
  type: Phaser.WEBGL,
  width: 800,
  height: 600,
  physics: { default: "arcade" },
  scene: Play,
});
