// WebAudio, for frontend/browser/sound.py. The mixer there decides what plays, and how loudly.

const GLIDE_SECONDS = 0.004; // a volume that jumps is heard as a click

export class Speaker {
  #context = null;
  #output = null;
  #playbacks = new Set();
  #isMuted = false;

  /** Call it at each press: a browser allows no sound before the first. */
  wake() {
    if (!window.AudioContext) return;
    if (!this.#context) {
      this.#context = new AudioContext();
      this.#output = new GainNode(this.#context, { gain: this.#isMuted ? 0 : 1 });
      this.#output.connect(this.#context.destination);
    }
    if (!document.hidden) this.#context.resume();
  }

  /** Holds everything while the tab is hidden. */
  setHidden(isHidden) {
    if (isHidden) this.#context?.suspend();
    else this.#context?.resume();
  }

  setMuted(isMuted) {
    this.#isMuted = isMuted;
    this.#output?.gain.setTargetAtTime(isMuted ? 0 : 1, this.#context.currentTime, GLIDE_SECONDS);
  }

  isReady() {
    return this.#context?.state === "running";
  }

  create(length, sampleRate) {
    return new Sound(new AudioBuffer({ length, sampleRate, numberOfChannels: 2 }), this);
  }

  /** Python cannot wait for a promise, so it looks at the result in each frame. */
  decode(file, sampleRate) {
    const decoding = { isDone: false, sound: null, trouble: "" };
    const copy = withBuffer(file, "u8", (bytes) => bytes.slice());
    new OfflineAudioContext(2, 1, sampleRate)
      .decodeAudioData(copy.buffer)
      .then((buffer) => (decoding.sound = new Sound(buffer, this)))
      .catch(() => (decoding.trouble = "this browser cannot decode it"))
      .finally(() => (decoding.isDone = true));
    return decoding;
  }

  play(buffer, volume, loop) {
    const playback = new Playback(this.#output, buffer, volume, loop, () =>
      this.#playbacks.delete(playback),
    );
    this.#playbacks.add(playback);
    return playback;
  }

  stopAll() {
    for (const playback of this.#playbacks) playback.stop();
  }
}

/** Samples come and go as one array from Python: the left ones, then the right ones. */
class Sound {
  #buffer;
  #speaker;

  constructor(buffer, speaker) {
    this.#buffer = buffer;
    this.#speaker = speaker;
    this.sampleCount = buffer.length;
  }

  read(start, sides) {
    const last = this.#buffer.numberOfChannels - 1;
    eachSide(sides, (samples, side) =>
      this.#buffer.copyFromChannel(samples, Math.min(side, last), start),
    );
  }

  write(start, sides) {
    eachSide(sides, (samples, side) => this.#buffer.copyToChannel(samples, side, start));
  }

  play(volume, loop) {
    return this.#speaker.play(this.#buffer, volume, loop);
  }
}

class Playback {
  isBusy = true;
  #context;
  #level;
  #options;
  #onEnd;
  #source = null; // a source cannot be paused, so each resumption has a new one
  #startedAt = 0;
  #position = 0;

  constructor(output, buffer, volume, loop, onEnd) {
    this.#context = output.context;
    this.#options = { buffer, loop };
    this.#onEnd = onEnd;
    this.#level = new GainNode(this.#context, { gain: volume });
    this.#level.connect(output);
    this.resume();
  }

  setVolume(volume) {
    this.#level.gain.setTargetAtTime(volume, this.#context.currentTime, GLIDE_SECONDS);
  }

  pause() {
    const { buffer, loop } = this.#options;
    const played = this.#context.currentTime - this.#startedAt;
    this.#position = loop ? played % buffer.duration : played;
    this.#dropSource();
  }

  resume() {
    if (!this.isBusy) return;
    this.#source = new AudioBufferSourceNode(this.#context, this.#options);
    this.#source.onended = () => this.stop();
    this.#source.connect(this.#level);
    this.#source.start(0, this.#position);
    this.#startedAt = this.#context.currentTime - this.#position;
  }

  fade(seconds) {
    if (!this.#source) return this.stop();
    const now = this.#context.currentTime;
    this.#level.gain.setTargetAtTime(0, now, seconds / 5);
    this.#source.stop(now + seconds);
  }

  stop() {
    this.#dropSource();
    this.#level.disconnect();
    this.isBusy = false;
    this.#onEnd();
  }

  #dropSource() {
    if (!this.#source) return;
    this.#source.onended = null;
    this.#source.stop();
    this.#source = null;
  }
}

function eachSide(sides, use) {
  withBuffer(sides, "f32", (samples) => {
    const half = samples.length / 2;
    use(samples.subarray(0, half), 0);
    use(samples.subarray(half), 1);
  });
}

/** Lends `use` a view of a Python object's memory. */
function withBuffer(object, type, use) {
  const view = object.getBuffer(type);
  try {
    return use(view.data);
  } finally {
    view.release();
  }
}
