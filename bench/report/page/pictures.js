// Pictures from the record, and the player that steps through their frames. Text from the record
// only ever becomes a text node or an attribute's value.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) node.append(child);
  return node;
}

const html = (tag, attributes = {}, children = []) =>
    fill(document.createElement(tag), attributes, children);

// The parser knows the namespace, which saves this file from naming any address.
const svgTemplate = html('template');
svgTemplate.innerHTML = '<svg></svg>';
const svg = (tag, attributes = {}, children = []) => fill(
    document.createElementNS(svgTemplate.content.firstChild.namespaceURI, tag), attributes,
    children);

// Returns the drawing, and a function that paints a frame on it.
function drawScene(scene, description) {
  const node = svg('svg', {
    'class': 'picture',
    'viewBox': `0 0 ${scene.width} ${scene.height}`,
    'role': 'img',
    'aria-label': description,
  });
  const polygons = scene.shapes.map(([, points]) => svg('polygon', {points: points.join(' ')}));
  const labels = svg('g');
  const borders = (scene.borders ?? []).map((n, i) => ['M', ' ', 'L', ' '][i % 4] + n).join('');
  fill(node, {}, [...polygons, svg('path', {d: borders}), labels]);

  function labelOf(points, text) {
    const [xs, ys] = [0, 1].map(axis => points.filter((_, i) => i % 2 === axis));
    const [left, right, top, bottom] =
        [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const size = Math.min(0.6 * (bottom - top), 1.4 * (right - left) / text.length);
    return svg(
        'text', {'x': (left + right) / 2, 'y': (top + bottom) / 2, 'font-size': size}, [text]);
  }

  function paint([, fills, texts = []]) {
    labels.replaceChildren();
    scene.shapes.forEach(([cell, points], i) => {
      polygons[i].setAttribute('fill', scene.palette[parseInt(fills[cell], 36)] ?? 'none');
      if (texts[cell]) labels.append(labelOf(points, texts[cell]));
    });
  }
  return {node, paint};
}

// The case itself, unless that is an empty grid.
const firstToShow = frames => new Set(frames[0][1]).size > 1 ? 0 : frames.length - 1;

// A record of an earlier release has neither.
const statementOf =
    entry => [['Case', entry.showcase_case], ['Result', entry.showcase_result]]
                 .filter(([, text]) => text)
                 .map(
                     ([label, text]) =>
                         html('p', {class: 'statement'}, [html('b', {}, [`${label}: `]), text]));

function makePlayer(board, entry) {
  const frames = entry.showcase.frames;
  const last = frames.length - 1;
  const drawing =
      drawScene(board.scenes[entry.showcase.scene], `The case, as ${entry.name} works on it`);
  drawing.paint(frames[0]);
  if (last === 0) return html('div', {class: 'player'}, [drawing.node, ...statementOf(entry)]);

  const back = html('button', {'type': 'button', 'aria-label': 'Step back'}, ['‹']);
  const play = html('button', {type: 'button', class: 'play'}, ['Play']);
  const forward = html('button', {'type': 'button', 'aria-label': 'Step forward'}, ['›']);
  const slider =
      html('input', {'type': 'range', 'min': 0, 'max': last, 'value': 0, 'aria-label': 'Step'});
  const count = html('output');
  const tape = html('div', {'class': 'tape', 'aria-hidden': true});
  const player = html(
      'div', {class: 'player'},
      [drawing.node, tape, html('div', {class: 'controls'}, [back, play, forward, slider, count])]);
  player.append(...statementOf(entry));
  let timer = null;

  function show(step) {
    slider.value = step;
    const at = slider.valueAsNumber;
    const captions = (from, to) =>
        frames.slice(Math.max(from, 0), to).map(frame => frame[0]).join('  ');
    drawing.paint(frames[at]);
    tape.replaceChildren(
        html('span', {}, [captions(at - 10, at)]), html('b', {}, [frames[at][0]]),
        html('span', {}, [captions(at + 1, at + 11)]));
    count.value = `${String(at).padStart(String(last).length, '\u2007')} / ${last}`;
    slider.setAttribute('aria-valuetext', `${at} of ${last}: ${frames[at][0]}`);
  }

  function setPlaying(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(advance, 220) : null;
    play.textContent = playing ? 'Pause' : 'Play';
    // A screen reader should not be made to announce every step of a playing solve.
    count.setAttribute('aria-live', playing ? 'off' : 'polite');
  }

  function advance() {
    show(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === last || !player.isConnected) setPlaying(false);
  }

  function stepBy(steps) {
    setPlaying(false);
    show(slider.valueAsNumber + steps);
  }

  back.onclick = () => stepBy(-1);
  forward.onclick = () => stepBy(1);
  slider.oninput = () => stepBy(0);
  play.onclick = () => {
    if (timer === null && slider.valueAsNumber === last) show(0);
    setPlaying(timer === null);
  };
  player.onkeydown = event => {
    const steps = {ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last}[event.key];
    if (steps === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    stepBy(steps);
  };
  show(firstToShow(frames));
  return player;
}

// One player for all the board's entries. Null if none has steps or a result to show.
function solvePanel(board) {
  const playable =
      board.entries.filter(entry => entry.showcase?.frames.length > 1 || entry.showcase_result);
  if (playable.length === 0) return null;
  const choice = html(
      'select', {'aria-label': 'Entry to show'},
      playable.map(entry => html('option', {}, [
                     entry.verdict === 'pass' ? entry.name : `${entry.name} (${entry.verdict})`
                   ])));
  const panel = html('div', {class: 'card panel solve'}, [
    html('div', {class: 'panel-head'}, [html('h3', {}, ['A sample answer']), choice]),
    makePlayer(board, playable[0]),
  ]);
  choice.onchange = () =>
      panel.lastChild.replaceWith(makePlayer(board, playable[choice.selectedIndex]));
  return panel;
}
