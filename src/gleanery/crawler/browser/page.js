// Runs before the page's own scripts, and gives `tab.py` its eyes and hands.
(() => {
  const attach = Element.prototype.attachShadow;
  const roots = new Set();
  // A closed root is shown like an open one, and can be reached only as it is made.
  Element.prototype.attachShadow = function (options) {
    const root = attach.call(this, options);
    roots.add(root);
    return root;
  };

  const elements = () => {
    const found = [], waiting = [document, ...roots], seen = new Set(waiting);
    for (const root of waiting) {
      for (const element of root.querySelectorAll("*")) {
        found.push(element);
        const inner = element.shadowRoot;
        if (inner && !seen.has(inner)) seen.add(inner), roots.add(inner), waiting.push(inner);
      }
    }
    return found;
  };

  const label = element => {
    const own = [...element.childNodes].filter(node => node.nodeType === Node.TEXT_NODE);
    const value = element.tagName === "INPUT" ? element.value : "";
    return [...own.map(node => node.data), value, element.getAttribute("aria-label")].join(" ");
  };

  let controls = [];
  const markup = () => {
    const root = document.documentElement;
    const tag = root.cloneNode(false).outerHTML.replace(/<\/html>$/, "");
    const inner = root.getHTML ? root.getHTML({ shadowRoots: [...roots] }) : root.innerHTML;
    const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
    return `${doctype}${tag}${inner}</html>`;
  };

  Object.defineProperty(window, "__gleanery", { value: {
    // The page as it stands. Queries are spelt as the browser would send them.
    content() {
      for (const element of elements()) {
        const href = element.tagName === "A" && element.getAttribute("href");
        if (href && document.characterSet !== "UTF-8" && /\?.*[^\0-\x7f]/.test(href)) {
          element.setAttribute("href", element.href);
        }
      }
      return markup();
    },

    // The page with a number on each usable control whose label has one of the words.
    marked(words) {
      const labelled = elements().filter(e => words.some(word => label(e).includes(word)));
      controls = [...new Set(labelled.map(e => e.closest("button, a, [role=button]") || e))].filter(
        e => e.getClientRects().length && getComputedStyle(e).visibility === "visible"
          && !e.closest(":disabled, [aria-disabled=true]"));
      controls.forEach((control, number) => control.setAttribute("data-gleanery", number));
      const marked = markup();
      controls.forEach(control => control.removeAttribute("data-gleanery"));
      return marked;
    },

    // By the element itself and not by its place, where a banner's button may lie over it.
    press(number) {
      let control = controls[number];
      while (control.childElementCount === 1) control = control.firstElementChild;
      (control.click ? control : controls[number]).click();
    },

    // Up first, since a marker that stays in view is not noticed again.
    async scroll() {
      const boxes = elements().filter(e => e === document.scrollingElement
        || e.scrollHeight > e.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(e).overflowY));
      const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
      const go = async top => {
        boxes.forEach(box => box.scrollTo({ top: top(box), behavior: "instant" }));
        await frame();
      };
      await go(() => 0);
      // A tall footer can stand between the end of the list and the end of the page.
      for (const screens of [2, 1, 0]) {
        await go(box => box.scrollHeight - (screens + 1) * box.clientHeight);
      }
      document.dispatchEvent(new Event("scroll", { bubbles: true }));
    },
  } });
})();
