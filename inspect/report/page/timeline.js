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
    this.canvas = element("canvas", {role: "img", ariaLabel: "The jobs of each worker over time"});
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
      event.preventDefault();
      const span = Math.max(200, Math.min(this.target.duration, this.span * 1.002 ** event.deltaY));
      this.show(this.timeAt(event.offsetX) - span * event.offsetX / canvas.clientWidth, span);
    };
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
      const asset = this.jobAt(event)?.asset;
      if (asset && !asset.isGone && dragged < 4) {
        goToAsset(this.target, asset);
      }
    };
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

  describe(job, event) {
    this.tooltip.hidden = !job;
    if (job) {
      this.tooltip.replaceChildren(element("b", {}, assetTitle(this.target, job.asset)),
        element("div", {}, outcome(job.ending), `: ${job.builder}, ${formatTime(job.duration)}`), faint(job.why));
      this.tooltip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - 440))}px`;
      this.tooltip.style.top = `${event.clientY + 16}px`;
    }
  }

  paint() {
    const {clientWidth: width, clientHeight: height} = this.canvas;
    Object.assign(this.canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
    const context = this.canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = "11px system-ui, sans-serif";
    context.textBaseline = "middle";
    const style = getComputedStyle(this.canvas);
    const colors = Object.fromEntries(["built", "restored", "failed", "waiting", "card", "line", "faint"].map(
      (name) => [name, style.getPropertyValue(`--${name}`)]));
    const xOf = (time) => (time - this.from) * width / this.span;

    const decade = 10 ** Math.floor(Math.log10(this.span / 6));
    const step = decade * [1, 2, 5, 10].find((factor) => this.span / (decade * factor) <= 12);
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
      for (const job of lane) {
        const [start, end] = [xOf(job.start), xOf(job.start + job.duration)];
        const right = Math.min(width, Math.max(Math.round(end), Math.floor(start) + 1));
        const left = job.ending === "failed" ? Math.min(Math.floor(start), right - 2) :
          Math.max(painted, Math.floor(start));
        if (right > Math.max(left, 0)) {
          context.fillStyle = colors[job.ending];
          context.fillRect(left, top, right - left - (right - left > 3 ? 1 : 0), thickness);
          painted = Math.max(painted, right);
          const name = job.asset.name.slice(job.asset.name.lastIndexOf("/") + 1);
          if (thickness >= 14 && right - left > 30 && context.measureText(name).width + 10 < right - left) {
            context.fillStyle = colors.card;
            context.fillText(name, left + 5, top + thickness / 2 + 1);
          }
        }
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
  fillSection("timeline", "Timeline", "a lane for each worker; scroll to zoom, drag to pan",
    timeline.canvas, timeline.tooltip);
  const legend = ["built", "restored", "failed"].map((ending) => faint(outcome(ending)));
  document.querySelector("#timeline h2").append(...legend);
}

