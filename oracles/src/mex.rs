//! The minimum excluded value.

/// The nim-values of the options of one position.
#[derive(Default)]
pub(crate) struct Options {
    present: Vec<bool>,
}

impl Options {
    pub(crate) fn insert(&mut self, value: u32) {
        match self.present.get_mut(value as usize) {
            Some(present) => *present = true,
            None => {
                self.present.resize(value as usize, false);
                self.present.push(true);
            }
        }
    }

    /// The least value that is absent. Empties the set for the next position.
    pub(crate) fn take_mex(&mut self) -> u32 {
        let mex = self.present.iter().take_while(|&&present| present).count();
        self.present.fill(false);
        mex as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_first_gap_and_forgets() {
        let mut options = Options::default();
        for value in [3, 0, 1, 0] {
            options.insert(value);
        }
        assert_eq!(options.take_mex(), 2);
        assert_eq!(options.take_mex(), 0);
    }
}
