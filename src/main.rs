fn main() -> std::process::ExitCode {
    compgrid::main()
}
