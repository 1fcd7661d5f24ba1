// The browser half of pad.py. Points are in a box of side 100, and go to Python a stroke at a time.

const PAGE = `
<div class="knn-pad" style="display:flex; gap:14px">
  <canvas width="600" height="600" style="flex:none; width:200px;
    height:200px; background:white; outline:2px solid #0072B2; margin:2px; cursor:crosshair;
    touch-action:none"></canvas>
  <form data-lm-suppress-shortcuts style="display:grid; gap:10px; align-content:start">
    <div>
      <button type="button" name="undo" class="jupyter-button"></button>
      <button type="button" name="clear" class="jupyter-button"></button>
    </div>
    <div>
      <input name="label" size="10" autocomplete="off">
      <button name="save" class="jupyter-button"></button>
      <button type="button" name="takeBack" class="jupyter-button" disabled></button>
    </div>
    <output name="status" style="max-width:32em; overflow-wrap:anywhere;
      white-space:pre-line"></output>
  </form>
</div>`

function render({ model, el }) {
  el.innerHTML = PAGE
  const canvas = el.querySelector("canvas"), form = el.querySelector("form")
  const { undo, clear, label, save, takeBack, status } = form.elements
  const words = model.get("words")
  for (const button of [undo, clear, save, takeBack]) button.textContent = words[button.name]
  canvas.setAttribute("aria-label", words.pad)
  label.setAttribute("aria-label", words.label)
  label.placeholder = words.labelHint
  takeBack.title = words.takeBackHint

  const pen = canvas.getContext("2d")
  pen.scale(canvas.width / 100, canvas.height / 100)
  Object.assign(pen, { lineWidth: model.get("pen_width"), lineCap: "round", lineJoin: "round" })
  let stroke = null // the one being drawn
  let pointer = null // the mouse, pen or finger that draws it
  let request = null // the one that Python has yet to answer
  let justSaved = false // and neither the drawing nor the label was touched since
  let setAside = [] // a drawing that made way for one that was taken back

  const strokes = () => model.get("value")

  function setStrokes(value) {
    model.set("value", value)
    model.save_changes()
  }

  function paint() {
    pen.clearRect(0, 0, 100, 100)
    for (const points of stroke ? [...strokes(), stroke] : strokes()) {
      pen.beginPath()
      for (const point of [points[0], ...points]) pen.lineTo(...point)
      pen.lineTo(points.at(-1)[0] + 0.01, points.at(-1)[1]) // so that a tap leaves a dot
      pen.stroke()
    }
  }

  function extend(event) {
    const box = canvas.getBoundingClientRect()
    const shares = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height]
    stroke.push(shares.map(share => Math.round(1000 * share) / 10))
    paint()
  }

  canvas.onpointerdown = event => {
    if (stroke || event.button !== 0) return // a second finger, or the right button
    event.preventDefault()
    canvas.setPointerCapture(event.pointerId)
    if (!request) status.textContent = "" // it was about the last drawing
    justSaved = false
    pointer = event.pointerId
    stroke = []
    extend(event)
  }
  canvas.onpointermove = event => {
    if (stroke && event.pointerId === pointer) extend(event)
  }
  canvas.onpointerup = canvas.onpointercancel = event => {
    if (!stroke || event.pointerId !== pointer) return
    const finished = stroke
    stroke = null
    setStrokes([...strokes(), finished])
  }
  undo.onclick = () => setStrokes(strokes().slice(0, -1))
  clear.onclick = () => {
    status.textContent = ""
    startNextDrawing([])
  }

  function startNextDrawing(newStrokes) {
    if (setAside.length) {
      label.value = "" // it was the other drawing's
      status.append("\n", words.newerIsBack)
    }
    setStrokes([...setAside, ...newStrokes])
    setAside = []
  }

  function ask(message, text) {
    request = message
    for (const button of form.querySelectorAll("button")) button.disabled = true
    status.textContent = text
    status.style.color = "inherit"
    model.send(message)
  }

  form.onsubmit = event => {
    event.preventDefault()
    if (request || justSaved) return // the second half of a double click
    justSaved = true
    ask({ action: "save", strokes: strokes(), label: label.value }, words.saving)
  }
  takeBack.onclick = () => ask({ action: "take back" }, words.takingBack)
  label.oninput = () => (justSaved = false)
  label.onkeydown = event => {
    // JupyterLab keeps Enter from submitting a form. 229 is a key that an input method took.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return
    event.preventDefault()
    form.requestSubmit()
  }

  model.on("msg:custom", reply => {
    takeBack.disabled = !reply.can_take_back
    if (!request) return // another view of this pad asked
    save.disabled = undo.disabled = clear.disabled = false
    status.textContent = reply.text
    status.style.color = reply.outcome === "failed" ? "#D55E00" : "inherit"
    if (reply.outcome === "saved") startNextDrawing(strokes().slice(request.strokes.length))
    else justSaved = false
    if (reply.outcome === "taken back") putBack(reply.strokes)
    request = null
  })

  function putBack(savedStrokes) {
    setAside = strokes()
    if (setAside.length) status.append("\n", words.newerWaits)
    setStrokes(savedStrokes)
    label.focus()
    label.select()
  }

  model.on("change:value", paint)
  paint()
}

export default { render }
