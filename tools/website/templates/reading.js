// Folds that open when they should, and figures that grow at a tap.

const folds = [...document.querySelectorAll("main details")]

// Back and Reload return to the page as it was, so that the reader keeps their place.
for (const at of history.state ?? []) folds[at]?.setAttribute("open", "")
document.addEventListener(
  "toggle",
  () => history.replaceState(folds.flatMap((fold, at) => (fold.open ? [at] : [])), ""),
  true,
)

function unfoldTarget() {
  const target = document.querySelector(":target")
  const closed = folds.filter(fold => !fold.open && fold.contains(target))
  for (const fold of closed) fold.open = true
  if (closed.length) target.scrollIntoView()
}
addEventListener("hashchange", unfoldTarget)
addEventListener("load", unfoldTarget)

// A printed lesson is the whole lesson.
addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll(".answer")) fold.open = true
})

for (const figure of document.querySelectorAll("figure")) {
  const [view, button] = [figure.querySelector(".view"), figure.querySelector(".zoom")]
  figure.addEventListener("click", event => {
    if (!button.offsetParent) return // the screen is wide enough already
    const tapped = view.contains(event.target) ? event.clientX / innerWidth : 0
    button.setAttribute("aria-pressed", figure.classList.toggle("enlarged"))
    view.scrollLeft = tapped * view.scrollWidth - view.clientWidth / 2
  })
}
