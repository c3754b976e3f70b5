int ballastWeight() {
    return 7;
}
