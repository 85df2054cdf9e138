import { decode } from "../support/image.ts";
import { canvasGame } from "../support/pages.ts";
import { expect, test } from "../support/project.ts";
import { startSite } from "../support/site.ts";

test("check passes a game that repeats, and names the first frame of one that does not", async ({
  project,
}) => {
  const site = await startSite();
  let loads = 0;
  site.route("/news", (_, response) => response.end(`${loads++}`));
  // It moves only once Enter has been pressed. From frame 33 on it shows `news` as one pixel.
  const game = (news) =>
    site.page(
      canvasGame(`let [frame, x, news] = [0, 0, 0];
        ${news};
        addEventListener("keydown", ({ key }) => key === "Enter" && onFrame(() => (x = Math.random() * 50)));
        onFrame(() => {
          context.clearRect(0, 0, 64, 48);
          context.fillRect(x, 10, 8, 8);
          if (++frame >= 33) context.fillRect(news, 40, 1, 1);
        });`),
    );
  const check = (url, ...flags) => project.cli("check", url, "--frames=50", "--runs=2", ...flags);

  const steady = await check(game('new EventSource("/feed").close()'), "--text");
  expect(steady.stdout).toMatch(
    /2 runs of 50 frames agree\nFast-forward +changes no pixel\n.*\nUncontrolled +socket.*\nReady: /s,
  );
  expect(steady.code).toBe(0);

  const { code, json } = await check(
    game('fetch("/news").then((reply) => reply.json()).then((value) => (news = value))'),
  );
  expect({ code, ...json }).toMatchObject({
    code: 1,
    ready: false,
    runsAgree: false,
    fastForwardAgrees: null,
    difference: { frame: 33, isFirst: true, pixels: 2 },
  });
  const [one, other] = json.difference.images.map((absolutePath) => decode({ absolutePath }));
  expect([one.at(loads - 2, 40), other.at(loads - 1, 40)]).not.toContainEqual(one.at(63, 40));
  expect(await project.cli("check", ".", "--runs", "1")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("from 2 to 100"),
  });
  site.close();
});
