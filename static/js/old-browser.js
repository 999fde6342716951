// Tells a browser that is too old so, in place of a page that would be broken. Such a browser has
// to parse this file, so it is a classic script in ES5, and it styles its own words.
(function () {
  var NEEDED = "Safari 17.2, Chrome 120 or Firefox 126";

  // These came last of all that the pages need: in Firefox zoom, and in the others a nested rule
  // that begins with an element's name. An older browser may throw at the question itself.
  function isRecentEnough() {
    try {
      var sheet = new CSSStyleSheet();
      sheet.replaceSync("a { b { color: red } }");
      return sheet.cssRules[0].cssRules.length === 1 && CSS.supports("zoom", "2");
    } catch (error) {
      return false;
    }
  }

  function add(parent, tag, words) {
    var element = document.createElement(tag);
    element.textContent = words;
    element.style.marginTop = "1em";
    return parent.appendChild(element);
  }

  if (isRecentEnough()) return;

  // This runs before the other scripts. With its body gone the page opens no socket, so nobody is
  // listed as present.
  var root = document.documentElement;
  root.removeChild(document.body);
  for (var i = 0; i < document.styleSheets.length; i++) document.styleSheets[i].disabled = true;
  root.style.cssText = "background: #131010; color: #efe7da; font: 20px / 1.5 sans-serif";
  var body = add(root, "body", "");
  body.style.cssText = "max-width: 32em; margin: 12vh auto; padding: 0 1em";
  add(body, "h1", "This browser is too old for Tabletwin").style.cssText = "font: 1.75em / 1.2 Georgia, serif";
  add(body, "p", "It needs " + NEEDED + ", or a later one. Update this browser, or open the same link on another device.");
  add(body, "p", "On an iPhone or iPad, update iOS. On a TV, plug in a laptop and open the link there. In OBS, update OBS.");
})();
