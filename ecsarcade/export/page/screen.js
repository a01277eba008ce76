// Shows the engine's picture as large as fits, with pixels that are sharp and all of one size.

const WORTH_A_WHOLE_SCALE = 0.93; // of the largest size: a little room is given up for it

export class Screen {
  /** What the engine draws on. It is not in the page. */
  picture = document.createElement("canvas");
  element = document.getElementById("screen");
  #room = document.getElementById("room");
  #context = this.element.getContext("2d", { alpha: false });
  #fittedFor = "";

  constructor() {
    const { width, height } = this.#room.dataset;
    document.body.style.setProperty("--tallness", height / width);
    new ResizeObserver(() => this.#refit()).observe(this.#room);
  }

  show() {
    if (this.#fittedFor !== this.#sizes()) this.#fit();
    this.#context.drawImage(this.picture, 0, 0, this.element.width, this.element.height);
  }

  /** The place of a pointer event, in fractions of the picture. */
  placeOf(event) {
    const box = this.element.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  }

  #sizes() {
    return [this.picture.width, this.picture.height, devicePixelRatio].join();
  }

  #refit() {
    this.#fit();
    this.show();
  }

  // Between whole scales, the picture is enlarged to the next one and the browser shrinks that
  // smoothly: only the seams between pixels blend.
  #fit() {
    const { picture, element } = this;
    const room = this.#room.getBoundingClientRect();
    const ratio = devicePixelRatio;
    const largest = ratio * Math.min(room.width / picture.width, room.height / picture.height);
    const isWhole = Math.floor(largest) / largest >= WORTH_A_WHOLE_SCALE;
    const scale = isWhole ? Math.floor(largest) : largest;
    const multiple = isWhole ? 1 : Math.max(Math.ceil(scale), 1);
    element.width = picture.width * multiple;
    element.height = picture.height * multiple;
    this.#context.imageSmoothingEnabled = false;

    const width = Math.round(picture.width * scale) / ratio;
    const height = Math.round(picture.height * scale) / ratio;
    const onDevicePixel = (start, spare) => Math.round((start + spare / 2) * ratio) / ratio - start;
    Object.assign(element.style, {
      width: `${width}px`,
      height: `${height}px`,
      left: `${onDevicePixel(room.left, room.width - width)}px`,
      top: `${onDevicePixel(room.top, room.height - height)}px`,
      imageRendering: isWhole ? "pixelated" : "auto",
    });
    this.#fittedFor = this.#sizes();
  }
}
