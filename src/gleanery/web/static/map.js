// Draws #drawing on #map, over the built-in outlines or the user's tiles.

const RESULT = { color: "#1d6b4f", weight: 2, fillOpacity: 0.3, bubblingMouseEvents: false };
// An area is filled in a pane that is see-through as a whole, so that fills do not add up, and that
// takes no clicks, so that they reach the map. Its outline leads to the record.
const FILL = { color: RESULT.color, stroke: false, fillOpacity: 1, interactive: false, pane: "fills" };
const OUTLINE = { ...RESULT, weight: 3, fill: false, className: "result" };
const DOT = { ...RESULT, pane: "dots" };
const EXTENT = { color: "#b45309", weight: 1, dashArray: "4 4", fill: false, className: "extent" };
const CIRCLE = { color: "#2563eb", weight: 1.5, fillOpacity: 0.06, interactive: false, className: "circle" };
const LAND = { color: "#c3bfae", weight: 0.7, fillColor: "#f6f3e8", fillOpacity: 1 };
const TOWNS_SHOWN = 25;
const REGION_ZOOM = 7;
const STREET_ZOOM = 15;
const CLICK_PIXELS = 40;
const SPECK_PIXELS = 10;

const element = document.getElementById("map");
if (element) show(JSON.parse(document.getElementById("drawing").textContent));

function show({ circle, shapes, extents }) {
  const map = L.map(element, { minZoom: 1, maxZoom: 19, worldCopyJump: true }).setView([25, 20], 1);
  map.attributionControl.setPrefix("Leaflet");
  map.createPane("fills").style.zIndex = 250;
  map.createPane("dots").style.zIndex = 450;
  L.control.scale({ imperial: false }).addTo(map);
  const around = circle && L.circle(circle.centre, { radius: circle.radius, ...CIRCLE }).addTo(map);
  const boxes = L.featureGroup(extents.map(extentLayer)).addTo(map);
  const stacks = stacked(shapes);
  L.geoJSON(stacks.flatMap(([{ geometry }]) => areasOf(geometry)), { ...FILL, style: FILL }).addTo(map);
  const found = L.featureGroup(stacks.map(shapeLayer)).addTo(map);
  const bounds = (around || (shapes.length ? found : boxes)).getBounds();
  // Outlines say little up close, so without tiles a lone point is shown with its surroundings.
  const maxZoom = isPoint(bounds) && !element.dataset.tiles ? REGION_ZOOM : STREET_ZOOM;
  if (bounds.isValid()) map.fitBounds(bounds, { padding: [24, 24], maxZoom, animate: false });
  markSpecks(map, found, DOT);
  if (!shapes.length) markSpecks(map, boxes, { ...DOT, color: EXTENT.color });
  if (element.dataset.tiles) addTiles(map);
  else addOutlines(map);
  const form = document.getElementById("search");
  if (form) searchOnClick(map, form);
}

// From afar a house, or a town's file, is smaller than a pixel, so a dot stands in for it.
function markSpecks(map, group, style) {
  const dots = L.layerGroup().addTo(map);
  const mark = () => {
    dots.clearLayers();
    for (const layer of group.getLayers()) {
      const bounds = layer.getBounds();
      if (!bounds.isValid() || (layer instanceof L.GeoJSON && isPoint(bounds))) continue;
      const across = map.project(bounds.getNorthEast()).distanceTo(map.project(bounds.getSouthWest()));
      if (across >= SPECK_PIXELS) continue;
      const dot = L.circleMarker(bounds.getCenter(), { ...style, radius: 5, className: "speck" });
      if (layer.getPopup()) dot.bindPopup(layer.getPopup());
      else dot.bindTooltip(layer.getTooltip().getContent());
      dots.addLayer(dot);
    }
  };
  map.on("zoomend", mark);
  mark();
}

function isPoint(bounds) {
  return bounds.isValid() && bounds.getNorthEast().equals(bounds.getSouthWest());
}

// Leaflet takes a string as HTML, so a site's text is given to it only inside an element.
function holding(tag, textContent, properties) {
  return Object.assign(document.createElement(tag), { textContent, dir: "auto" }, properties);
}

// Records with one geometry, such as a shop's goods, would hide each other, so they share a popup.
function stacked(shapes) {
  const stacks = new Map();
  for (const shape of shapes) {
    const key = JSON.stringify(shape.geometry);
    stacks.set(key, [...(stacks.get(key) ?? []), shape]);
  }
  return [...stacks.values()];
}

function shapeLayer(stack) {
  const popup = holding("div", "", { className: "stack" });
  popup.append(...stack.map(({ title, id }) => holding("a", title, { href: `/records/${id}` })));
  const pointToLayer = (_, at) => L.circleMarker(at, { ...DOT, radius: 6, className: "result" });
  return L.geoJSON(stack[0].geometry, { ...OUTLINE, pointToLayer })
    .bindPopup(popup, { maxHeight: 200 })
    .bindTooltip(holding("span", stack[0].title), { sticky: true });
}

function areasOf(geometry) {
  if (geometry.geometries) return geometry.geometries.flatMap(areasOf);
  return geometry.type.endsWith("Polygon") ? [geometry] : [];
}

function extentLayer({ box: [west, south, east, north], title }) {
  return L.rectangle([[south, west], [north, east]], EXTENT)
    .bindTooltip(holding("span", title), { sticky: true });
}

function addTiles(map) {
  const { tiles } = element.dataset;
  const attribution = holding("span", `Tiles: ${tiles.split("/")[2].replace("{s}.", "")}`).innerHTML;
  L.tileLayer(tiles, { attribution, maxZoom: 19, referrerPolicy: "origin" }).addTo(map);
}

async function addOutlines(map) {
  const { credit, countries, towns } = await (await fetch("/base-map.json")).json();
  map.createPane("land").style.zIndex = 200;
  map.createPane("towns").style.zIndex = 300;
  const renderer = L.canvas({ pane: "land" });
  L.geoJSON(countries, { style: LAND, renderer, interactive: false, attribution: credit }).addTo(map);
  const labels = L.layerGroup().addTo(map);
  map.on("moveend", () => label(map, labels, towns));
  label(map, labels, towns);
}

// The largest towns in view whose names do not overlap.
function label(map, labels, towns) {
  const view = map.getBounds();
  const taken = [];
  labels.clearLayers();
  for (const [name, ...at] of towns) {
    if (taken.length >= TOWNS_SHOWN) break;
    if (!view.contains(at)) continue;
    const { x, y } = map.latLngToContainerPoint(at);
    const box = L.bounds([x - 10, y - 15], [x + 20 + 6 * name.length, y + 15]);
    if (box.max.x > map.getSize().x || taken.some((other) => other.overlaps(box))) continue;
    taken.push(box);
    const icon = L.divIcon({ html: holding("span", name), className: "town", iconAnchor: [2, 6] });
    labels.addLayer(L.marker(at, { icon, pane: "towns", interactive: false, keyboard: false }));
  }
}

function searchOnClick(map, form) {
  const search = (at) => {
    const { near, utm, radius } = form.elements;
    const { lat, lng } = at.wrap();
    // From afar a click is not exact to a kilometre, so the circle grows to a size that shows.
    const beside = map.containerPointToLatLng(map.latLngToContainerPoint(at).add([CLICK_PIXELS, 0]));
    radius.value = Math.max(radius.value, Number(at.distanceTo(beside).toPrecision(1)));
    near.value = `${lat.toFixed(5)}, ${lng.toFixed(5)}`;
    utm.value = "";
    form.requestSubmit();
  };
  // The first click of a double click, which zooms, must not leave the page.
  let timer;
  map.on("click", ({ latlng }) => {
    clearTimeout(timer);
    timer = setTimeout(search, 300, latlng);
  });
  map.on("dblclick", () => clearTimeout(timer));
  element.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target === element) search(map.getCenter());
  });
}
