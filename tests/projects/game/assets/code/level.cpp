int level() {
    return 7;
}
