// The time spent on an item. A long pause is a break, so it counts only in part.

const LONGEST_PAUSE_SECONDS = 120;

export class Clock {
  constructor(seconds) {
    this.seconds = seconds;
    this.since = null;
  }

  tick() {
    if (this.since === null) return this.seconds;
    const now = performance.now();
    this.seconds += Math.min((now - this.since) / 1000, LONGEST_PAUSE_SECONDS);
    this.since = now;
    return this.seconds;
  }

  run(running) {
    this.tick();
    this.since = running ? performance.now() : null;
  }
}
