use crate::problem::Result;

pub fn run() -> Result<()> {
    Ok(())
}
