export const USAGE = `Usage: sameframe <command> [value …] [--name value …]

Runs a command in the game that this project's dev server, or "sameframe open", is hosting.

  sameframe describe_scene
  sameframe simulate_pointer --target '{"text": "Play"}'
  sameframe simulate_key Space
  sameframe get_value Time.frameCount
  sameframe capture_game_view --save_path title.png
  sameframe wait_for '{"member": "Match.State", "value": "Ended"}' --on_met '{"capture": {}}'

Subcommands
  init [url|folder]   Write a Playwright config and a first test for this project's game
  commands [words]    List the game's commands: --tag, --group-by tag|package, --detail compact,
                      --offset, --limit
  <command> --help    Show a command's parameters
  command <name> …    Run a command whose name or parameters clash with the CLI's own
  status              Say whether the game is ready, settling, stalled or disconnected
  pages               List the open pages of every host
  job <id>            Show a job
  cancel <id>         Cancel a job
  progress            Show the running command's progress
  open <url|folder>   Launch a browser on a game and host it: --clock realtime|paced|stepped,
                      --seed N, --date 2025-12-24, --viewport 1280x720, --headed, --capture-dir DIR,
                      --no-eval, --private-members
  close               End what open or record started
  seek <frame>        Go back or forward to a frame of the hosted game's run: --load N, --no-check
  save [file]         Write that run as a recording: --overwrite, --previous for the run before it
  record <url|folder> Open a window and save what you play in it: --out recording.json, --overwrite,
                      and open's --seed, --date and --viewport. F2 marks a frame.
  replay <file> [url|folder]
                      Play a recording, and give its errors and a picture: --to N, --load N, --screen,
                      --no-check, --eval, --no-eval, --headed, --capture-dir DIR
    --against <url|folder>
                      Give the first frame on which another build differs
  codegen <file> [url|folder]
                      Make a Playwright test of a recording: --out FILE, --overwrite, --title TEXT,
                      --eval, --no-eval
  check <url|folder>  Tell whether a game repeats, and how fast it steps: --frames 600, --runs 3,
                      --no-input, and open's --seed, --date, --viewport, --headed and --capture-dir
  explore <url|folder>
                      Play a game in search of bugs, and write a report: --seconds 60, --frames N,
                      --seed N, --never CONDITION and --ignore TEXT (both repeatable), --from FILE,
                      --max-findings 10, --out DIR, --allow-remote, --allow-requests, and open's
                      --date, --viewport, --headed and --private-members. Exits with 1 if it finds any.
  mcp                 Serve the game to a coding agent, over stdio

Options
  --json, --text      The output's form. Default: text for a terminal, JSON for a pipe.
  --page NAME|URL     Which of several pages
  --port N            Which of several hosts; with open, where to listen (0 for any)
  --timeout MS        Give up after this many milliseconds
  --stdin NAME        Take that parameter's value from standard input
  --job               Print a job id at once instead of waiting
  --verbose           Include every field of the envelope
  --omit-nulls        Leave null fields out of the result
  --version

Exit codes: 0 done, 1 the command or the check failed or the wait was not met,
2 bad usage or parameters, 3 no host or page, 130 canceled with Ctrl-C.`;
