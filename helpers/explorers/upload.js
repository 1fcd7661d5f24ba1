// The browser half of upload.py: send the chosen file to Python in pieces.

const PIECE = 4e6 // bytes
const MAX_MEGABYTES = 200

function render({ model, el }) {
  el.innerHTML = `
    <button class="jupyter-button"></button>
    <input type="file" accept="image/*,.heic,.heif" style="display:none">
    <output></output>`
  const [button, input, status] = el.children
  const words = model.get("words")
  button.textContent = words.choose
  button.onclick = () => input.click()

  input.onchange = async () => {
    const [file] = input.files
    input.value = "" // so that the same file can be chosen again
    if (!file) return
    status.textContent = words.reading.split("{name}").join(file.name)
    // Python shows every error, and takes the last photo's reading away.
    const giveUp = problem => model.send({ name: file.name, first: true, last: true, problem })
    if (file.size > MAX_MEGABYTES * 1e6) {
      return giveUp(words.tooLarge.replace("{limit}", MAX_MEGABYTES))
    }
    try {
      const bytes = await file.arrayBuffer()
      for (let start = 0; start === 0 || start < file.size; start += PIECE) {
        const piece = { name: file.name, first: start === 0, last: start + PIECE >= file.size }
        model.send(piece, undefined, file.size ? [bytes.slice(start, start + PIECE)] : [])
      }
    } catch {
      giveUp(words.unreadable) // the browser's own message may be in another language
    }
  }
  model.on("msg:custom", () => (status.textContent = "")) // Python is done with the file
}

export default { render }
