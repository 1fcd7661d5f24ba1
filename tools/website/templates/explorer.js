// Plays back what tools/website/recording.py recorded. Nothing is computed or plotted here.

function load(tag, src) {
  return new Promise((resolve, reject) => {
    const element = Object.assign(document.createElement(tag), { src, onerror: reject })
    element.onload = () => resolve(element)
    if (tag === "script") document.head.append(element)
  })
}

// Scrolling must not move a slider, neither by a finger that starts on it nor by a clicker's keys.
function ignoreScrolling(slider) {
  slider.addEventListener("keydown", event => {
    const pages = { PageDown: 1, PageUp: -1 }[event.key]
    if (!pages) return
    event.preventDefault()
    scrollBy(0, 0.875 * pages * innerHeight)
  })
  let before // A finger moves the slider as it lands, so that move is taken back.
  slider.addEventListener("pointerdown", () => (before = slider.value))
  slider.addEventListener("pointercancel", () => setSlider(slider, before))
}

function setSlider(slider, value) {
  slider.value = value
  slider.dispatchEvent(new Event("input", { bubbles: true }))
}

class Explorer {
  packs = new Map()
  asked = 0 // Moves are numbered, since their frames may arrive in any order.
  shown = 0

  constructor(form) {
    this.form = form
    this.recording = JSON.parse(form.querySelector("script").textContent)
    this.background = load("img", this.recording.background)
    this.labelSliders()
    form.addEventListener("submit", event => event.preventDefault())
    form.addEventListener("input", () => this.show())
    form.addEventListener("input", () => this.loadAhead(Infinity), { once: true })
    form.addEventListener("keyup", event => {
      if (event.key === "Tab") form.scrollIntoView({ block: "nearest" }) // with its picture
    })
    for (const button of form.querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => {
        const slider = button.parentElement.querySelector("input")
        setSlider(slider, slider.valueAsNumber + Number(button.dataset.step))
      })
    }
    for (const slider of form.querySelectorAll("[type=range]")) ignoreScrolling(slider)
    new IntersectionObserver(entries => {
      if (entries.some(entry => entry.isIntersecting)) this.loadAhead(1)
    }).observe(form)
  }

  get position() {
    const chosen = new FormData(this.form) // a switch that is off is missing from it
    const next = (position, [name, texts]) => position * texts.length + Number(chosen.get(name))
    return this.recording.controls.reduce(next, 0)
  }

  labelSliders() {
    const texts = Object.fromEntries(this.recording.controls)
    for (const slider of this.form.querySelectorAll("[type=range]")) {
      const text = texts[slider.name][slider.value]
      slider.setAttribute("aria-valuetext", text)
      slider.parentElement.querySelector("output").textContent = text
    }
  }

  pack(number) {
    if (!this.packs.has(number)) {
      const loading = load("script", this.recording.packs[number])
      loading.catch(() => this.packs.delete(number)) // so that the next move tries again
      this.packs.set(number, loading)
    }
    return this.packs.get(number)
  }

  // One at a time, so that a pack that a move needs now has the connection nearly to itself.
  async loadAhead(count) {
    for (let number = 0; number < Math.min(count, this.recording.packs.length); number++) {
      await this.pack(number).catch(() => {})
    }
  }

  async show() {
    const [move, position] = [++this.asked, this.position]
    const failure = this.form.querySelector("[role=alert]")
    this.labelSliders()
    this.form.setAttribute("aria-busy", true)
    try {
      const pack = await this.pack(this.recording.packOf[position])
      const [address, left, top, sentence] = pack.frames[position]
      const [background, patch] = await Promise.all([this.background, load("img", address)])
      if (move < this.shown) return
      this.shown = move
      this.draw(background, patch, left, top)
      this.form.querySelector(".sentence span").textContent = sentence
      if (move === this.asked) {
        this.form.setAttribute("aria-busy", false)
        failure.hidden = true
      }
    } catch {
      if (move === this.asked) failure.hidden = false
    }
  }

  draw(background, patch, left, top) {
    const still = this.form.querySelector("img")
    if (still) {
      const { width, height } = background
      const canvas = Object.assign(document.createElement("canvas"), { width, height })
      canvas.setAttribute("role", "img")
      canvas.setAttribute("aria-label", still.alt)
      still.replaceWith(canvas)
    }
    const pen = this.form.querySelector("canvas").getContext("2d")
    pen.drawImage(background, 0, 0)
    pen.drawImage(patch, left, top)
  }
}

for (const form of document.querySelectorAll(".explorer")) new Explorer(form)
