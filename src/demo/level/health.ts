export class Health {
  readonly MaxHealth: number;
  CurrentHealth: number;

  constructor(maxHealth: number) {
    this.MaxHealth = maxHealth;
    this.CurrentHealth = maxHealth;
  }

  get IsDead(): boolean {
    return this.CurrentHealth <= 0;
  }

  /** Stops at `floor`, and never heals up to it. */
  lose(amount: number, floor = 0): void {
    this.CurrentHealth = Math.min(this.CurrentHealth, Math.max(floor, this.CurrentHealth - amount));
  }

  refill(): void {
    this.CurrentHealth = this.MaxHealth;
  }
}
