/** A toy engine: a tree of shapes on a 2D canvas. It knows nothing of sameframe. */
export class Shape {
  parent: Shape | undefined;
  children: Shape[] = [];
  name = "";
  visible = true;
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  text: string | undefined;
  image: HTMLImageElement | undefined;

  add(fields: Partial<Shape>): Shape {
    const child = Object.assign(new Shape(), fields, { parent: this });
    this.children.push(child);
    return child;
  }

  remove(): void {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    this.parent = undefined;
  }
}

export class Game {
  readonly root = new Shape();

  constructor(readonly canvas: HTMLCanvasElement) {}

  draw(): void {
    const context = this.canvas.getContext("2d");
    const paint = ({ visible, x, y, width, height, text, image, children }: Shape) => {
      if (!visible) return;
      context.translate(x, y);
      if (image) context.drawImage(image, 0, 0, width, height);
      if (text) context.fillText(text, 0, height, width);
      children.forEach(paint);
      context.translate(-x, -y);
    };
    context.fillStyle = "black";
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    context.fillStyle = "white";
    paint(this.root);
  }
}
