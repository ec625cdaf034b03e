//! Trees and graphs of a given shape: paths, stars and random trees; sparse, dense and layered graphs.

use rustc_hash::FxHashSet;

use crate::Draw;
use crate::spec::shape::{Ends, Shape};

/// A row that fails its `require` tries its edge both ways this often before any other edge.
const TRIES_AS_PLANNED: u32 = 20;

/// The value planned for a row's field at this try.
pub(super) fn planned_end(ends: Ends, field: usize, tries: u32) -> Option<i64> {
    (field < 2 && tries < TRIES_AS_PLANNED).then(|| ends[(field + tries as usize) % 2])
}

/// The count must be one that the shape allows for that many vertices.
pub(super) fn edges(vertices: i64, count: usize, shape: Shape, draw: &mut Draw) -> Vec<Ends> {
    if count == 0 {
        return Vec::new();
    }
    // Vertices past these stay without an edge, which keeps the work linear in the edges.
    let used = vertices.min(4 * count as i64 + 16);
    let mut edges = Vec::new();
    if shape.connected || shape.is_forest() || draw.one_in(2) {
        edges = tree(used, draw);
        if edges.len() > count {
            draw.shuffle(&mut edges);
            edges.truncate(count);
        }
    }
    fill(&mut edges, used, count, shape, draw);
    let mut numbers: Vec<i64> = (0..used).map(|v| v * (vertices / used) + shape.base).collect();
    numbers[used as usize - 1] = vertices - 1 + shape.base;
    if !draw.one_in(4) {
        draw.shuffle(&mut numbers);
        draw.shuffle(&mut edges);
        if !shape.directed {
            edges.iter_mut().for_each(|ends| draw.shuffle(ends));
        }
    }
    edges.into_iter().map(|ends| ends.map(|vertex| numbers[vertex as usize])).collect()
}

/// Each vertex but the first, with an earlier one as its parent.
fn tree(vertices: i64, draw: &mut Draw) -> Vec<Ends> {
    let parent: fn(i64, &mut Draw) -> i64 = match draw.int(0..=7) {
        0 => |child, _| child - 1,
        1 => |_, _| 0,
        2 => |child, _| (child - 1) / 2,
        // A caterpillar.
        3 => |child, _| (child - 1) / 2 * 2,
        4 => |child, draw| draw.int((child - 3).max(0)..=child - 1),
        _ => |child, draw| draw.int(0..=child - 1),
    };
    (1..vertices).map(|child| [parent(child, draw), child]).collect()
}

/// Adds edges until there are enough. Those of an acyclic graph lead from lower to higher vertices.
fn fill(edges: &mut Vec<Ends>, vertices: i64, count: usize, shape: Shape, draw: &mut Draw) {
    let mut taken: FxHashSet<Ends> =
        edges.iter().filter(|_| shape.simple).map(|&e| shape.key(e)).collect();
    let mut admit = |[from, to]: Ends| {
        let ends = if shape.acyclic { [from.min(to), from.max(to)] } else { [from, to] };
        let may_loop = !shape.simple && !shape.acyclic;
        ((from != to || may_loop) && (!shape.simple || taken.insert(shape.key(ends))))
            .then_some(ends)
    };
    let (last, family, width) = (vertices - 1, draw.int(0..=3), draw.int(1..=vertices.isqrt()));
    // In a dense graph random pairs mostly clash, so those that are left are listed instead.
    let is_dense = shape.simple && count as i64 > shape.most_edges(vertices) / 2;
    let mut clashes = 0;
    while edges.len() < count && !is_dense && clashes < 4 * count + 64 {
        let from = draw.int(0..=last);
        let to = match family {
            0 if clashes < count => draw.int(from - 2..=from + 2),
            // Into the next layer.
            1 if clashes < count => (from / width + 1) * width + draw.int(0..=width - 1),
            _ => draw.int(0..=last),
        };
        match admit([from, to.clamp(0, last)]) {
            Some(ends) => edges.push(ends),
            None => clashes += 1,
        }
    }
    if edges.len() < count {
        let pairs = (0..vertices).flat_map(|from| (0..vertices).map(move |to| [from, to]));
        let mut rest: Vec<_> = pairs.filter_map(admit).take(4 * count).collect();
        draw.shuffle(&mut rest);
        edges.extend(rest.into_iter().cycle().take(count - edges.len()));
    }
}
