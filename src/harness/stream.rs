//! The ChaCha8 stream of one case.
//!
//! `rand_chacha` makes four blocks at a time, which was a third of the cost of a small case. So the
//! first block of 16 words is made here, and the crate takes over from the second. The words are the same.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const BLOCK_WORDS: usize = 16;
/// "expand 32-byte k".
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

#[derive(Debug)]
pub(super) struct Stream {
    key: [u8; 32],
    number: u64,
    first: [u32; BLOCK_WORDS],
    taken: usize,
    rest: Option<Box<ChaCha8Rng>>,
}

impl Stream {
    #[inline]
    pub(super) fn new(key: [u8; 32], number: u64) -> Self {
        Self { key, number, first: first_block(&key, number), taken: 0, rest: None }
    }

    #[inline]
    pub(super) fn next_u32(&mut self) -> u32 {
        let Some(&word) = self.first.get(self.taken) else { return self.later_word() };
        self.taken += 1;
        word
    }

    pub(super) fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }

    #[inline(never)]
    fn later_word(&mut self) -> u32 {
        let rest = self.rest.get_or_insert_with(|| {
            let mut rest = Box::new(ChaCha8Rng::from_seed(self.key));
            rest.set_stream(self.number);
            rest.set_word_pos(BLOCK_WORDS as u128);
            rest
        });
        rest.next_u32()
    }
}

fn first_block(key: &[u8; 32], number: u64) -> [u32; BLOCK_WORDS] {
    let start: [u32; BLOCK_WORDS] = std::array::from_fn(|word| match word {
        0..4 => CONSTANTS[word],
        4..12 => u32::from_le_bytes(key.as_chunks().0[word - 4]),
        12 | 13 => 0,
        _ => (number >> (32 * (word - 14))) as u32,
    });
    let mut state = start;
    for _ in 0..4 {
        for lean in [0, 1] {
            for column in 0..4 {
                let [a, b, c, d] = [0, 1, 2, 3].map(|row| 4 * row + (column + lean * row) % 4);
                for (sum, addend, mixed, turn) in
                    [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)]
                {
                    state[sum] = state[sum].wrapping_add(state[addend]);
                    state[mixed] = (state[mixed] ^ state[sum]).rotate_left(turn);
                }
            }
        }
    }
    std::array::from_fn(|word| state[word].wrapping_add(start[word]))
}

#[test]
fn the_words_are_those_of_rand_chacha() {
    let key = std::array::from_fn(|byte| (37 * byte + 5) as u8);
    for number in [0, 1, 77, 1 << 32, u64::MAX] {
        let (mut ours, mut theirs) = (Stream::new(key, number), ChaCha8Rng::from_seed(key));
        theirs.set_stream(number);
        for _ in 0..100 {
            assert_eq!((ours.next_u32(), ours.next_u64()), (theirs.next_u32(), theirs.next_u64()));
        }
    }
}
