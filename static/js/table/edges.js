// The body's padding is what a notch or a round corner takes from each side of the window.
export function leftWithinPage(left, width, gap) {
  const { paddingLeft, paddingRight } = getComputedStyle(document.body);
  const rightmost = innerWidth - parseFloat(paddingRight) - width - gap;
  return Math.max(parseFloat(paddingLeft) + gap, Math.min(left, rightmost));
}
