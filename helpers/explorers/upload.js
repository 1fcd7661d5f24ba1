// The browser half of upload.py: send the chosen file to Python in pieces.

const PIECE = 4e6 // bytes
const MAX_MEGABYTES = 200

function render({ model, el }) {
  el.innerHTML = `
    <button class="jupyter-button">Choose a photo</button>
    <input type="file" accept="image/*,.heic,.heif" hidden>
    <output></output>`
  const [button, input, status] = el.children
  button.onclick = () => input.click()

  input.onchange = async () => {
    const [file] = input.files
    input.value = "" // so that the same file can be chosen again
    if (!file) return
    status.textContent = `Reading ${file.name}…`
    try {
      if (file.size > MAX_MEGABYTES * 1e6) {
        throw Error(`It is over ${MAX_MEGABYTES} MB. Choose a smaller one.`)
      }
      const bytes = await file.arrayBuffer()
      for (let start = 0; start === 0 || start < file.size; start += PIECE) {
        const piece = { name: file.name, first: start === 0, last: start + PIECE >= file.size }
        model.send(piece, undefined, file.size ? [bytes.slice(start, start + PIECE)] : [])
      }
    } catch (error) {
      // Python shows every error, and takes the last photo's reading away.
      model.send({ name: file.name, first: true, last: true, problem: error.message })
    }
  }
  model.on("msg:custom", () => (status.textContent = "")) // Python is done with the file
}

export default { render }
