import type { Browser } from "playwright-core";
import type { Site } from "./site.ts";

/** A WAV file of silence. */
export function wav(seconds: number) {
  const samples = Math.round(seconds * 8000);
  const header = Buffer.from(
    "RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data....",
    "latin1",
  );
  header.writeUInt32LE(36 + samples, 4);
  header.writeUInt32LE(samples, 40);
  return Buffer.concat([header, Buffer.alloc(samples, 128)]);
}

/** Without `ranges` it answers as the simplest server does, and a browser cannot seek in the file. */
export function serveFile(site: Site, pathname: string, body: Buffer, { ranges = false } = {}) {
  return site.route(pathname, (request, response) => {
    const [, from] = (ranges && /bytes=(\d+)/.exec(`${request.headers.range}`)) || [];
    const range = `bytes ${from}-${body.length - 1}/${body.length}`;
    if (from) response.writeHead(206, { "content-range": range }).end(body.subarray(Number(from)));
    else response.writeHead(200).end(body);
  });
}

/** The number that a picture of `barsVideo` shows. `at` gives a pixel of it, drawn 128 wide. */
export function pictureNumber({ at }: { at(x: number, y: number): number[] }, y = 8) {
  const bits = Array.from({ length: 16 }, (_, bar) => Number(at(bar * 8 + 4, y)[0] > 127));
  return Number.parseInt(bits.join(""), 2);
}

/** A WebM video of 30 pictures a second, 16:9. Each shows its number in binary, as 16 bars. */
export async function barsVideo(browser: Browser, site: Site, seconds: number, width = 128) {
  const page = await browser.newPage();
  await page.goto(site.page(""));
  const height = (width * 9) / 16;
  const pictures: string[] = await page.evaluate(`(async () => {
    const pictures = [];
    const encoder = new VideoEncoder({
      output(chunk) {
        const bytes = new Uint8Array(chunk.byteLength);
        chunk.copyTo(bytes);
        pictures.push(btoa(String.fromCharCode(...bytes)));
      },
      error: reportError,
    });
    const [width, height] = [${width}, ${height}];
    encoder.configure({ codec: "vp8", width, height });
    const planes = new Uint8Array(width * height * 1.5).fill(128);
    for (let number = 0; number < ${seconds * 30}; number++) {
      for (let x = 0; x < width; x++) planes[x] = (number >> (15 - Math.floor((x * 16) / width))) & 1 ? 235 : 16;
      for (let y = 1; y < height; y++) planes.copyWithin(y * width, 0, width);
      const timestamp = (number * 1e6) / 30;
      const frame = new VideoFrame(planes, { format: "I420", codedWidth: width, codedHeight: height, timestamp });
      encoder.encode(frame, { keyFrame: number % 30 === 0 });
      frame.close();
      if (number % 30 === 29) await encoder.flush();
    }
    return pictures;
  })()`);
  await page.close();

  const clusters = Array.from({ length: seconds }, (_, second) => {
    const blocks = pictures.slice(second * 30, second * 30 + 30).map((picture, index) => {
      const head = Buffer.from([0x81, 0, 0, index === 0 ? 0x80 : 0]);
      head.writeInt16BE(Math.round((index * 1000) / 30), 1);
      return element("a3", head, Buffer.from(picture, "base64"));
    });
    return element("1f43b675", element("e7", second * 1000), ...blocks);
  });
  const duration = Buffer.alloc(8);
  duration.writeDoubleBE(seconds * 1000);
  const size = element("e0", element("b0", width), element("ba", height));
  const track = [element("d7", 1), element("83", 1), element("86", Buffer.from("V_VP8")), size];
  return Buffer.concat([
    element("1a45dfa3", element("4282", Buffer.from("webm"))),
    element(
      "18538067",
      element("1549a966", element("2ad7b1", 1_000_000), element("4489", duration)),
      element("1654ae6b", element("ae", ...track)),
      ...clusters,
    ),
  ]);
}

/** An element of EBML, the format of a WebM file: an id, a length, and numbers or other elements. */
function element(id: string, ...parts: (Buffer | number)[]): Buffer {
  const fourBytes = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const body = Buffer.concat(
    parts.map((part) => (typeof part === "number" ? fourBytes(part) : part)),
  );
  return Buffer.concat([Buffer.from(id, "hex"), fourBytes(0x1000_0000 + body.length), body]);
}
