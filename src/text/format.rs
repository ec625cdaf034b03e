//! The version that stored files carry.

/// The version that this release writes, and the newest that it reads.
pub(crate) const FORMAT: u64 = 1;

pub(crate) fn check_format(format: u64) -> Result<(), String> {
    match format {
        0 => Err(format!("there is no format 0; this slowtwin reads format {FORMAT}")),
        1..=FORMAT => Ok(()),
        _ => Err(format!(
            "format {format} is newer than the format {FORMAT} that this slowtwin reads; upgrade slowtwin"
        )),
    }
}
