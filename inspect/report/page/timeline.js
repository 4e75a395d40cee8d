// A lane for each worker. It is a canvas, and paints each column of pixels once, since there may be a million jobs.

class Timeline {
  static axisHeight = 22;

  constructor(target) {
    this.target = target;
    this.lanes = Array.from({length: target.workers}, () => []);
    for (const job of target.jobs) {
      if (job.start + job.duration > 0) {
        this.lanes[job.worker].push(job);
      }
    }
    this.lanes.forEach((lane) => lane.sort((a, b) => a.start - b.start));
    this.laneHeight = Math.max(4, Math.min(34, Math.floor(420 / target.workers)));
    this.canvas = element("canvas", {
      role: "application",
      tabIndex: 0,
      ariaLabel: "The jobs of each worker over time. Arrow keys choose a job, Enter opens it, and plus and minus zoom.",
    });
    this.status = element("div", {id: "selected-job", role: "status"});
    this.canvas.style.height = `${Timeline.axisHeight + this.lanes.length * this.laneHeight}px`;
    this.tooltip = element("div", {className: "tooltip", hidden: true});
    this.from = 0;
    this.span = target.duration;
    this.listen();
  }

  listen() {
    const canvas = this.canvas;
    let dragged = 0;
    new ResizeObserver(() => this.paint()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.paint());
    canvas.onwheel = (event) => {
      if (event.deltaY < 0 || this.span < this.target.duration) { // otherwise the page scrolls
        event.preventDefault();
        this.zoom(1.002 ** event.deltaY, this.timeAt(event.offsetX));
      }
    };
    canvas.onkeydown = (event) => this.press(event);
    canvas.onpointerdown = () => { dragged = 0; };
    canvas.onpointermove = (event) => {
      if (event.buttons !== 0) {
        dragged += Math.abs(event.movementX);
        this.show(this.timeAt(-event.movementX), this.span);
      }
      this.describe(this.jobAt(event), event);
    };
    canvas.onpointerleave = () => this.describe(undefined);
    canvas.onclick = (event) => {
      if (dragged < 4) {
        this.open(this.jobAt(event));
      }
    };
  }

  press(event) {
    const action = {
      ArrowLeft: () => this.moveInLane(-1),
      ArrowRight: () => this.moveInLane(1),
      ArrowUp: () => this.moveToLane(-1),
      ArrowDown: () => this.moveToLane(1),
      Enter: () => this.open(this.selected),
      "+": () => this.zoom(0.5),
      "=": () => this.zoom(0.5),
      "-": () => this.zoom(2),
      0: () => this.zoom(Infinity),
    }[event.key];
    if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      action();
    }
  }

  moveInLane(step) {
    const lane = this.lanes[this.selected?.worker];
    this.select(lane ? lane[lane.indexOf(this.selected) + step] : this.lanes.find((any) => any.length > 0)?.[0]);
  }

  moveToLane(step) {
    const {worker = -step, start = 0} = this.selected ?? {};
    const lanes = step > 0 ? this.lanes.slice(worker + 1) : this.lanes.slice(0, worker).reverse();
    const lane = lanes.find((any) => any.length > 0);
    this.select(lane?.find((job) => job.start + job.duration >= start) ?? lane?.at(-1));
  }

  select(job) {
    if (job) {
      this.selected = job;
      this.status.replaceChildren(...this.summarize(job));
      this.show(this.isInView(job) ? this.from : job.start - this.span / 2, this.span);
    }
  }

  open(job) {
    if (job && !job.asset.isGone) {
      this.describe(undefined);
      goTo(placeOf(job.asset), "asset", this.canvas);
    }
  }

  isInView(job) {
    return job.start < this.from + this.span && job.start + job.duration >= this.from;
  }

  /** The time `anchor` stays where it is. Without one, the selected job or the middle does. */
  zoom(factor, anchor) {
    const isOnJob = this.selected && this.isInView(this.selected);
    anchor ??= isOnJob ? Math.max(this.selected.start, this.from) : this.from + this.span / 2;
    const span = Math.min(this.target.duration, Math.max(200, this.span * factor));
    this.show(anchor - (anchor - this.from) * span / this.span, span);
  }

  show(from, span) {
    this.from = Math.max(0, Math.min(from, this.target.duration - span));
    this.span = span;
    this.paint();
  }

  timeAt(x) {
    return this.from + this.span * x / this.canvas.clientWidth;
  }

  jobAt({offsetX, offsetY}) {
    const [earliest, latest] = [this.timeAt(offsetX - 1), this.timeAt(offsetX + 1)];
    const lane = this.lanes[Math.floor((offsetY - Timeline.axisHeight) / this.laneHeight)];
    return lane?.find((job) => job.start <= latest && job.start + job.duration >= earliest);
  }

  summarize(job) {
    return [element("b", {}, breakable(assetTitle(this.target, job.asset))),
      element("div", {}, outcome(job.ending), `${describeTiming(job)}, by ${job.builder}`), faint(job.why)];
  }

  describe(job, event) {
    this.tooltip.hidden = !job;
    if (job) {
      this.tooltip.replaceChildren(...this.summarize(job));
      this.tooltip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - 440))}px`;
      this.tooltip.style.top = `${event.clientY + 16}px`;
    }
  }

  /** Returns as few of the last parts of the job's path as tell it from the other sources on the timeline. */
  labelOf({asset}) {
    const fileOf = (name) => name.slice(name.lastIndexOf("/") + 1);
    if (!this.namesByFile) {
      this.namesByFile = new Map();
      for (const {asset: {name}} of this.lanes.flat()) {
        this.namesByFile.set(fileOf(name), (this.namesByFile.get(fileOf(name)) ?? new Set()).add(name));
      }
    }
    const others = [...this.namesByFile.get(fileOf(asset.name))].filter((name) => name !== asset.name);
    const endings = asset.name.split("/").map((_, index, parts) => parts.slice(-index - 1).join("/"));
    return endings.find((ending) => !others.some((name) => `/${name}`.endsWith(`/${ending}`))) ?? asset.name;
  }

  paint() {
    const {clientWidth: width, clientHeight: height} = this.canvas;
    Object.assign(this.canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
    const context = this.canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = "11px system-ui, sans-serif";
    context.textBaseline = "middle";
    const style = getComputedStyle(this.canvas);
    const colors = Object.fromEntries(["built", "restored", "failed", "card", "line", "faint", "text"].map(
      (name) => [name, style.getPropertyValue(`--${name}`)]));
    const xOf = (time) => (time - this.from) * width / this.span;

    const leastStep = this.span * 80 / Math.max(width, 80); // leaves room for a label
    const decade = 10 ** Math.floor(Math.log10(leastStep));
    const step = decade * [1, 2, 5, 10].find((factor) => decade * factor >= leastStep);
    const decimals = Math.max(0, 6 - Math.floor(Math.log10(step)));
    for (let time = Math.ceil(this.from / step) * step; xOf(time) < width; time += step) {
      context.fillStyle = colors.line;
      context.fillRect(Math.floor(xOf(time)), 0, 1, height);
      context.fillStyle = colors.faint;
      context.fillText(`${(time / 1e6).toFixed(decimals)} s`, xOf(time) + 5, 8);
    }
    this.lanes.forEach((lane, index) => {
      const top = Timeline.axisHeight + index * this.laneHeight;
      const thickness = Math.ceil(this.laneHeight * 0.8);
      let painted = 0;
      for (const job of lane.filter((any) => this.isInView(any))) {
        const [start, end] = [xOf(job.start), xOf(job.start + job.duration)];
        const right = Math.min(width, Math.max(Math.round(end), Math.floor(start) + 1));
        const left = job.ending === "failed" ? Math.max(0, Math.min(Math.floor(start), right - 2)) :
          Math.max(painted, Math.floor(start));
        if (right > left) {
          context.fillStyle = colors[job.ending];
          context.fillRect(left, top, right - left - (right - left > 3 ? 1 : 0), thickness);
          painted = Math.max(painted, right);
          const name = thickness >= 14 && right - left > 30 ? this.labelOf(job) : "";
          if (name && context.measureText(name).width + 10 < right - left) {
            context.fillStyle = colors.card;
            context.fillText(name, left + 5, top + thickness / 2 + 1);
          }
        }
      }
      if (this.selected?.worker === index) {
        const {start, duration} = this.selected;
        Object.assign(context, {strokeStyle: colors.text, lineWidth: 2});
        context.strokeRect(xOf(start) - 1, top - 1, duration * width / this.span + 2, thickness + 2);
      }
    });
  }
}

function showTimeline(target) {
  if (target.duration === 0) {
    fillSection("timeline", "Timeline", "", faint("None."));
    return;
  }
  const timeline = new Timeline(target);
  const button = (text, factor) => element("button", {className: "more", onclick: () => timeline.zoom(factor)}, text);
  fillSection("timeline", "Timeline", "a lane for each worker; scroll to zoom, drag to pan, or use the arrow keys",
    timeline.canvas, timeline.tooltip, button("Zoom in", 0.5), button("Zoom out", 2), button("Show all", Infinity),
    timeline.status);
  const legend = ["built", "restored", "failed"].map((ending) => faint(outcome(ending)));
  document.querySelector("#timeline h2").append(...legend);
}

