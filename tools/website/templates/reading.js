// Folds that open when they should, and figures that grow at a tap.

const folds = [...document.querySelectorAll("main details")]

function unfoldTarget() {
  const target = document.querySelector(":target")
  const closed = folds.filter(fold => !fold.open && fold.contains(target))
  for (const fold of closed) fold.open = true
  if (closed.length) target.scrollIntoView()
}
addEventListener("hashchange", unfoldTarget)
addEventListener("load", unfoldTarget)

for (const figure of document.querySelectorAll("figure")) {
  const [view, button] = [figure.querySelector(".view"), figure.querySelector(".zoom")]
  figure.addEventListener("click", event => {
    if (!button.offsetParent) return // the screen is wide enough already
    const tapped = view.contains(event.target) ? event.clientX / innerWidth : 0
    button.setAttribute("aria-pressed", figure.classList.toggle("enlarged"))
    view.scrollLeft = tapped * view.scrollWidth - view.clientWidth / 2
  })
}

// While its tab is open, a page keeps its open folds, in either language.
// This comes last, since it fails in a browser that allows no storage.
const name = location.pathname.split("/").pop()
for (const at of JSON.parse(sessionStorage.getItem(name)) ?? []) folds[at]?.setAttribute("open", "")
for (const fold of folds) {
  fold.addEventListener("toggle", () => {
    sessionStorage.setItem(name, JSON.stringify(folds.flatMap((it, at) => (it.open ? [at] : []))))
  })
}
