//! Cold heaps by a sieve that works on hundreds of heaps at once.
//!
//! The textbook sieve lets each cold heap mark the heaps one move above it, a cache miss a mark.
//! Here only the shortest moves do that. For a move at least as long as a block, every heap that it
//! leads to from the block is finished, so the block ORs in a shifted copy of the finished bits.
//! Moves that agree modulo 8 differ by whole bytes: their copies are plain unaligned loads, and
//! share one bit shift. Longer moves get larger blocks, which threads share.
//!
//! For n heaps, s moves and vectors of w bits: O(ns / w) time, and n bits.

use rayon::prelude::*;

use super::bits::sift;
use super::tuning::{Instructions, Tuning};

/// Each level's blocks are this many times those of the level below.
const GROWTH: usize = 8;
const LEVELS: usize = 5;
/// The smallest block shrinks until at most this many moves mark heaps one by one.
const MOST_SHORT_MOVES: usize = 64;
/// Copies that are combined in registers before the result is stored.
const BATCH: usize = 8;

pub(super) struct Sieve<'a> {
    /// The moves shorter than the smallest block.
    short: &'a [usize],
    leaf_bytes: usize,
    /// How much of a block is gathered at once: little enough to stay in the cache.
    tile_bytes: usize,
    levels: Vec<Level>,
    instructions: Instructions,
}

/// The moves that are gathered for blocks of one size.
struct Level {
    block_bytes: usize,
    /// At index r, the rising q for which 8q + r is a move.
    strides: [Vec<usize>; 8],
}

impl<'a> Sieve<'a> {
    /// `moves` rise.
    pub(super) fn new(moves: &'a [usize], tuning: Tuning) -> Self {
        let mut leaf = tuning.block();
        while leaf > 256 && moves.get(MOST_SHORT_MOVES).is_some_and(|&step| step < leaf) {
            leaf /= 2;
        }
        let (short, mut long) = moves.split_at(moves.partition_point(|&step| step < leaf));
        let mut levels = Vec::new();
        let mut block = leaf;
        for level in 1..=LEVELS {
            let count = long.partition_point(|&step| level == LEVELS || step < block * GROWTH);
            if count > 0 {
                let mut strides = [const { Vec::new() }; 8];
                long[..count].iter().for_each(|step| strides[step % 8].push(step / 8));
                levels.push(Level { block_bytes: block / 8, strides });
            }
            long = &long[count..];
            block *= GROWTH;
        }
        let tile_bytes = tuning.block() * 16;
        Self { short, leaf_bytes: leaf / 8, tile_bytes, levels, instructions: tuning.instructions }
    }

    /// Turns the set of heaps that are barred from being cold into the set of cold heaps.
    pub(super) fn cool(&self, bits: &mut [u8]) {
        let mut scratch = Vec::new();
        for start in (0..bits.len()).step_by(self.leaf_bytes) {
            // Block sizes are powers of two.
            for level in self.levels.iter().filter(|level| start & (level.block_bytes - 1) == 0) {
                let (cold, rest) = bits.split_at_mut(start);
                let len = level.block_bytes.min(rest.len());
                let gather = |scratch: &mut Vec<u8>, (index, tile): (usize, &mut [u8])| {
                    let at = start + index * self.tile_bytes;
                    self.instructions.run(
                        #[inline(always)]
                        || level.gather(cold, tile, at, scratch),
                    );
                };
                if len <= self.tile_bytes {
                    gather(&mut scratch, (0, &mut rest[..len]));
                } else {
                    let tiles = rest[..len].par_chunks_mut(self.tile_bytes);
                    tiles.enumerate().for_each_init(Vec::new, gather);
                }
            }
            sift(bits, start, bits.len().min(start + self.leaf_bytes), self.short);
        }
    }
}

impl Level {
    /// Marks in `hot`, which starts at byte `at`, the heaps with a move of this level into `cold`.
    #[inline(always)]
    fn gather(&self, cold: &[u8], hot: &mut [u8], at: usize, scratch: &mut Vec<u8>) {
        // One byte more at the front, whose top bits the shift carries in.
        let len = hot.len() + 1;
        for (shift, strides) in self.strides.iter().enumerate() {
            let strides = &strides[..strides.partition_point(|&stride| stride < at + hot.len())];
            if strides.is_empty() {
                continue;
            }
            scratch.clear();
            scratch.resize(len, 0);
            let (whole, clipped) = strides.split_at(strides.partition_point(|&stride| stride < at));
            for batch in whole.chunks(BATCH) {
                // OR is idempotent, so a short batch repeats its last copy.
                let copy = |index: usize| &cold[at - 1 - batch[index.min(batch.len() - 1)]..];
                or_all(scratch, std::array::from_fn::<_, BATCH, _>(copy));
            }
            // These moves lead below zero from the start of the tile.
            for stride in clipped {
                or_all(&mut scratch[stride + 1 - at..], [cold]);
            }
            for ((hot, &low), &high) in hot.iter_mut().zip(&scratch[..]).zip(&scratch[1..]) {
                *hot |= high << shift | low >> 1 >> (7 - shift);
            }
        }
    }
}

/// ORs the start of each source into `target`.
#[inline(always)]
fn or_all<const N: usize>(target: &mut [u8], sources: [&[u8]; N]) {
    let len = target.len();
    let (lines, tail) = target.as_chunks_mut::<64>();
    let mut source_lines: [&[[u8; 64]]; N] = [&[]; N];
    for (source_lines, source) in source_lines.iter_mut().zip(sources) {
        *source_lines = &source.as_chunks().0[..lines.len()];
    }
    for (index, line) in lines.iter_mut().enumerate() {
        let mut sum = *line;
        for source in source_lines {
            sum.iter_mut().zip(&source[index]).for_each(|(sum, byte)| *sum |= byte);
        }
        *line = sum;
    }
    for (byte, index) in tail.iter_mut().zip(len - len % 64..) {
        *byte |= sources.iter().fold(0, |sum, source| sum | source[index]);
    }
}
